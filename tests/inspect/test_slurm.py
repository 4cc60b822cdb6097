"""A sweep on a real Slurm of one node, in namespaces of its own, gives the local table."""

import os
import subprocess
import tempfile

import test_sweep
from kernels import HERE


class Slurm(test_sweep.SweepTest):
    def test_the_table_is_the_local_one(self):
        self.gyre(*self.arguments("local.csv"))
        state = self.enterContext(tempfile.TemporaryDirectory())
        alone = ["unshare", "--net", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc"]
        if os.geteuid() != 0:  # Slurm's daemons refuse a user namespace.
            alone = ["sudo", "--preserve-env", *alone]
        sweep = [self.command, *self.arguments("slurm.csv", options=["--slurm"])]
        done = subprocess.run(
            [*alone, HERE / "one_node.sh", state, *sweep],
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=600,
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("submitted as Slurm job", done.stderr)
        self.assertEqual(self.rows("slurm.csv"), self.rows("local.csv"))
