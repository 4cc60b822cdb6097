"""An installed Gyre works by itself, wherever it is moved."""

import shutil
import subprocess

from command import BUILD, CommandTest

PROJECT = """cmake_minimum_required(VERSION 3.25)
project(user CXX)
find_package(gyre 0.1 REQUIRED)
add_executable(plain main.cpp)
target_link_libraries(plain gyre::gyre)
add_custom_target(kernel ALL gyre::command cc ${CMAKE_SOURCE_DIR}/saxpy.c -o saxpy.elf VERBATIM)
"""


class Installed(CommandTest):
    def call(self, *command):
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def use(self, root):
        self.command = root / "bin/gyre"
        self.use_empty_cache()
        for file in root.rglob("*"):
            self.assertFalse(file.is_symlink(), file)
            if file.is_file():
                self.assertNotIn(bytes(BUILD), file.read_bytes(), file)

        opencl = [root / "bin/gyre-vector-add"]
        self.gyre("cc", root / "share/gyre/examples/cuda/vector_add.cu", "-o", "add")
        for program in [opencl, ["./add"]]:
            self.gyre("run", "--", *program)
            self.assertEqual(self.gyre("run", "--on", "rtl", "--", *program)[1], "")
        self.assertEqual(
            self.gyre("run", "--lockstep", "--config", "textbook", "--", *opencl)[1], ""
        )

        # The user's own hardware, which says so.
        shutil.copytree(root / "share/gyre/hw", self.folder / "my hw")
        top = self.folder / "my hw/gyre.sv"
        top.write_text(top.read_text().replace("endmodule", 'initial $display("mine");\nendmodule'))
        self.environment["GYRE_HW"] = str(top.parent)
        _, errors = self.gyre("profile", "--config", "small", "-o", "p.html", "--", *opencl)
        self.assertIn("mine", errors)


class Prefix(Installed):
    def test_an_install_that_was_moved(self):
        self.call("cmake", "--install", BUILD, "--prefix", "first place")
        self.environment["OCL_ICD_VENDORS"] = str(self.folder / "first place/etc/OpenCL/vendors")
        self.assertIn("Gyre", self.call("clinfo", "--list"))
        root = (self.folder / "first place").rename(self.folder / "second place")
        self.use(root)
        self.assertIn(".SS sweep", (root / "share/man/man1/gyre.1").read_text())

        shutil.copytree(root / "share/gyre/examples/plain", self.folder / "user")
        (self.folder / "user/CMakeLists.txt").write_text(PROJECT)
        self.call("cmake", "-S", "user", "-B", ".", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={root}")
        self.call("ninja")
        self.call("./plain", "saxpy.elf")
        self.environment["PKG_CONFIG_PATH"] = str(root / "lib/pkgconfig")
        build = 'eval "g++ -std=c++20 user/main.cpp $(pkg-config --cflags --libs gyre)"'
        self.call("sh", "-c", f"{build} && ./a.out saxpy.elf")


class Package(Installed):
    def test_the_package_unpacked(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake")
        (package,) = self.folder.glob("gyre_*.deb")
        needs = self.call("dpkg-deb", "--field", package, "Depends")
        for name in ["verilator", "libllvm19", "libdw1"]:
            self.assertIn(name, needs)
        self.call("dpkg-deb", "--extract", package, "unpacked")
        registered = self.folder / "unpacked/etc/OpenCL/vendors/gyre.icd"
        self.assertEqual(registered.read_text(), "/usr/lib/libgyre_opencl.so\n")
        self.use(self.folder / "unpacked/usr")
