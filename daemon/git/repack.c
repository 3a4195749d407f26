#include "git/repack.h"

#include <git2/sys/odb_backend.h>
#include <string.h>

#include "git/mirror_folder.h"

/* The largest are left alone, so the work is in proportion to what has been fetched of late. */
enum {
    MOST_PACKS = 20,
    PACKS_LEFT_ALONE = 5
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_packbuilder, git_packbuilder_free)

static int insert_object(const git_oid *id, void *builder)
{
    return git_packbuilder_insert(builder, id, NULL);
}

static int insert_pack(git_packbuilder *builder, const Pack *pack)
{
    g_autofree char *index = g_strconcat(pack->stem, ".idx", NULL);
    git_odb_backend *objects = NULL;
    int status = git_odb_backend_one_pack(&objects, index);

    if (status < 0)
        return status;
    status = objects->foreach(objects, insert_object, builder);
    objects->free(objects);
    return status;
}

static int check_stop(G_GNUC_UNUSED int stage, G_GNUC_UNUSED uint32_t done,
                      G_GNUC_UNUSED uint32_t total, void *stop)
{
    return *(const atomic_bool *)stop ? GIT_EUSER : 0;
}

bool repack_if_due(git_repository *repo, const char *path, const atomic_bool *stop, GError **error)
{
    g_autoptr(GPtrArray) packs = folder_list_packs(path);
    g_autoptr(git_packbuilder) builder = NULL;

    if (packs->len <= MOST_PACKS)
        return true;
    g_ptr_array_set_size(packs, (int)packs->len - PACKS_LEFT_ALONE);

    int status = git_packbuilder_new(&builder, repo);
    if (status >= 0)
        status = git_packbuilder_set_callbacks(builder, check_stop, (void *)stop);
    for (guint i = 0; status >= 0 && i < packs->len; i++)
        status = insert_pack(builder, packs->pdata[i]);
    if (status >= 0)
        status = git_packbuilder_write(builder, NULL, 0, NULL, NULL);
    if (!libgit2_check(status, error))
        return error_wrap(error, "repacking");

    /* A pack is named after its content, which an old one may have had whole. */
    for (guint i = 0; i < packs->len; i++)
        if (!strstr(((const Pack *)packs->pdata[i])->stem, git_packbuilder_name(builder)))
            pack_remove(packs->pdata[i]);
    return true;
}
