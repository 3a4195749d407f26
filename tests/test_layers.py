"""The folders of daemon/ are layers, and each #include points down."""
import re
import unittest
from pathlib import Path

DAEMON = Path(__file__).resolve().parents[1] / "daemon"
LAYERS = ["base", "model", "text", "patch", "analysis", "store", "net", "github", "git", "rank",
          "publish", "config", "service", "report", "cli"]
# Layers that need not know each other, though their order would allow it.
STRANGERS = [{"store", "text"}, {"store", "patch"}, {"store", "analysis"}, {"github", "analysis"}]
# A library that only these layers may name, so that the others stay free of its concerns.
CONFINED = {"sqlite3.h": {"store"}, "curl/curl.h": {"net", "github", "cli"}, "git2.h": {"git"},
            "yaml.h": {"config"}}


def may_include(layer, header):
    if header in CONFINED:
        return layer in CONFINED[header]
    folder = header.split("/")[0]
    if folder not in LAYERS:
        return folder != ".." and not (DAEMON / layer / header).exists()
    if header == "store/statement.h" or {layer, folder} in STRANGERS:
        return folder == layer
    return LAYERS.index(folder) <= LAYERS.index(layer)


class Layers(unittest.TestCase):
    def test_each_folder_is_a_layer(self):
        self.assertEqual({folder.name for folder in DAEMON.iterdir()} - set(LAYERS), set())

    def test_includes_point_down_and_name_their_folder(self):
        includes = [(source.relative_to(DAEMON), header) for source in DAEMON.rglob("*.[ch]")
                    for header in re.findall(r'^\s*#\s*include\s*["<](.*?)[">]',
                                             source.read_text("utf-8"), re.MULTILINE)]
        self.assertTrue(includes)
        self.assertEqual([f"{source} includes {header}" for source, header in includes
                          if not may_include(source.parts[0], header)], [])

    def test_the_rule_refuses_each_kind_of_fault(self):
        for layer, header in (("model", "store/store.h"), ("store", "text/subject.h"),
                              ("base", "../config/config.h"), ("store", "store.h"),
                              ("cli", "store/statement.h"), ("analysis", "sqlite3.h")):
            self.assertFalse(may_include(layer, header), (layer, header))
