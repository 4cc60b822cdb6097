"""Configurations are resolved as written, or refused by name before anything is built."""

import codecs
import tomllib

from command import VECTOR_ADD, CommandTest

CLEAN = 'warps = 3\nscheduler = "round-robin"\n\n[dcache]\nsize = 8192\n'


class Configuration(CommandTest):
    def resolved(self, *options):
        return tomllib.loads(self.gyre("config", *options)[0])

    def saved(self, content):
        (self.folder / "my gpu.toml").write_bytes(content)
        return "--config", "my gpu.toml"

    def refused_early(self, options, *phrases):
        cache = self.use_empty_cache()
        self.refused(["run", "--on", "rtl", *options, "--", VECTOR_ADD], *phrases)
        self.assertFalse(cache.exists())

    def test_the_presets_of_the_comparison_follow_its_rules(self):
        for preset, shape, l1, l2 in (
            ("small", [1, 4, 4], 16384, 0),
            ("wide", [1, 16, 16], 16384, 0),
            ("quad", [4, 8, 8], 4096, 1048576),
        ):
            config = self.resolved("--config", preset)
            self.assertEqual([config[key] for key in ("cores", "warps", "lanes")], shape)
            sizes = [config[key]["size"] for key in ("icache", "dcache", "local", "l2")]
            self.assertEqual(sizes, [l1, l1, 16384, l2])
            self.assertEqual(config["memory"]["latency"], 100)
            self.assertEqual(config["memory"]["bytes_per_cycle"], 64)

    def test_the_last_override_wins(self):
        config = self.resolved(*self.saved(CLEAN.encode()), "--set", "warps=7", "--set", "warps=5")
        self.assertEqual((config["warps"], config["dcache"]["size"]), (5, 8192))

    def test_a_word_needs_no_quotes_on_the_command_line(self):
        config = self.resolved("--set", "scheduler=round-robin")
        self.assertEqual(config["scheduler"], "round-robin")

    def test_what_is_printed_reads_back_the_same(self):
        printed = self.gyre("config", "--config", "quad")[0]
        self.assertEqual(self.gyre("config", *self.saved(printed.encode()))[0], printed)

    def test_a_file_saved_on_windows_means_the_same(self):
        windows = codecs.BOM_UTF8 + CLEAN.replace("\n", " \r\n").strip().encode()
        config = self.resolved(*self.saved(windows))
        self.assertEqual((config["warps"], config["dcache"]["size"]), (3, 8192))
        self.assertEqual(config, self.resolved(*self.saved(CLEAN.encode())))
        self.assertEqual(config, self.resolved(*self.saved(windows[3:].decode().encode("utf-16"))))

    def test_an_unknown_key_is_refused_with_the_known_ones(self):
        self.refused_early(["--set", "wraps=4"], "'wraps'", "warps, lanes")
        self.refused_early(self.saved(b"\n[dcache]\nsise = 1"), "gpu.toml:3", "'dcache.sise'")

    def test_an_impossible_value_is_refused_with_the_allowed_ones(self):
        for setting, allowed in (
            ("lanes=3", "1, 2, 4, 8, 16 or 32"),
            ("warps=0", "from 1 to 32"),
            ("warps=-1", "from 1 to 32"),
            ("warps=4.5", "from 1 to 32"),
            ("warps=4294967300", "from 1 to 32"),
            ("warps=99999999999999999999", "from 1 to 32"),
            ("warps=", "from 1 to 32"),
            ("cores=true", "from 1 to 16"),
            ("dcache.size=16K", "a power of two"),
            ("l2.size=20000", "0 or a power of two"),
            ("scheduler=best", '"round-robin"'),
            ("warps", "KEY=VALUE"),
        ):
            with self.subTest(setting):
                self.refused_early(["--set", setting], setting.split("=")[0], allowed)

    def test_broken_toml_is_refused_with_its_place(self):
        self.refused_early(self.saved(b"lanes = 4\nwarps = = 4\n"), "my gpu.toml:2:", "TOML")
        self.refused_early(self.saved(b"warps = 4\nwarps = 8\n"), "my gpu.toml:2:", "warps")
        self.refused_early(self.saved(CLEAN.encode("utf-16")[:-1]), "my gpu.toml:1:", "UTF-8")

    def test_an_unknown_preset_is_refused_with_the_known_ones(self):
        self.refused_early(["--config", "smal"], "smal:", "quad, small")

    def test_an_endless_file_is_refused(self):
        self.refused_early(["--config", "/dev/zero"], "/dev/zero is over")

    def test_impossible_options_are_refused(self):
        self.refused_early(["--max-cycles", "-1"], "--max-cycles", "from 1 up")
        self.refused_early(["--stats", "absent/stats.json"], "--stats", "absent/stats.json")
        self.refused_early(["--fast"], "--fast")
        self.refused(["config", "--on", "gpu"], "--on", "model, rtl, systemc or fpga:PORT")
        self.refused(["config", "--on", "model", "--lockstep"], "--lockstep", "--on rtl")
