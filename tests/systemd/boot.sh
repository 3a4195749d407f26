#!/bin/sh
# Usage: boot.sh ROOT_TAR CGROUP   boots systemd from ROOT_TAR; run it as PID 1 of new namespaces
#        boot.sh --can-run         fails, and says why, where that cannot be done
# The root lives in memory, under mounts that only it sees, so nothing is left on the host.
set -eu

if [ "$1" = --can-run ]; then
    refuse() { echo "$1" && exit 1; }
    [ "$(id -u)" = 0 ] || refuse "it needs root"
    command -v mmdebstrap >/dev/null || refuse "mmdebstrap is not installed"
    [ -w "$(findmnt --noheadings --first-only --types cgroup2 --output TARGET)" ] ||
        refuse "no cgroup2 hierarchy is writable"
    exec unshare --mount --pid --net --uts --ipc --cgroup --fork --mount-proc true
fi

if [ $# = 2 ]; then
    [ $$ = 1 ] || { echo "boot.sh: not PID 1 of a namespace" >&2 && exit 1; }
    echo 0 >"$2/cgroup.procs"
    exec unshare --cgroup "$0" "$1"
fi

exec 3<"$1"
mount -t tmpfs -o mode=755 root /mnt
cd /mnt
tar -x <&3 # with the usual devices in dev/
exec 3<&-

# Unless dev/ is a mount point, systemd mounts the host's own devices there.
mount --bind dev dev
mount -t devpts -o newinstance,ptmxmode=666 devpts dev/pts
rm -f dev/console
# The kernel's settings belong to the host.
mount -t proc proc proc
mount --bind -o ro proc/sys proc/sys
mount -t sysfs -o ro sysfs sys
mount -t cgroup2 cgroup2 sys/fs/cgroup

echo backportd-test >etc/hostname
echo '127.0.0.1 localhost' >etc/hosts
: >etc/resolv.conf
rm -f usr/sbin/policy-rc.d # it would keep a package from starting its service

pivot_root . mnt
umount --lazy /mnt
# In a container systemd leaves this to us, and credentials reach no service without it.
mount --make-rshared /
exec env -i container=backportd-test setpriv --bounding-set=-sys_module,-sys_time,-sys_rawio \
    /lib/systemd/systemd --unit=multi-user.target
