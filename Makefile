# The front door to CMake and Ninja. Each target first installs the packages that it lacks.

PREFIX ?= /usr/local
CONFIG ?= ulx3s
JOBS ?= $(shell nproc)

CONFIGURE = cmake -S . -B build -G Ninja --log-level=WARNING
BUILD = cmake --build build --parallel $(JOBS)
# Tests keep their simulators and kernels out of the user's own cache.
CTEST = XDG_CACHE_HOME="$(CURDIR)/build/cache" \
        ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error

.PHONY: all demo install package study test fpga test-long soak conformance lint format record-cycles compare-hosts clean \
        configure configure-tests
.NOTPARALLEL:

all: configure
	$(BUILD)

demo: configure
	$(BUILD) --target gyre gyre_opencl gyre_compiler gyre-demo
	build/bin/gyre run --on rtl --config small -- build/bin/gyre-demo build/demo.png

install: all
	cmake --install build --prefix "$(PREFIX)" --strip

package: all
	@ci/install-packages package
	cd build && cpack

# Schedulers against cache sizes: see docs/extending.md.
study: all
	@ci/install-packages fpga
	build/bin/gyre sweep --config small --area -o build/study.csv \
	  --vary scheduler=round-robin,greedy --vary dcache.size=2048,8192,32768 \
	  -- build/libexec/gyre/gyre-workloads small

fpga: configure
	@ci/install-packages fpga
	$(BUILD) --target gyre
	build/bin/gyre bitstream --config "$(CONFIG)" -o build/fpga

test: configure-tests
	$(BUILD)
	$(CTEST) --label-exclude long

test-long: configure-tests
	@ci/install-packages long
	$(BUILD)
	$(CTEST) --label-regex long --label-exclude 'conformance|soak'

soak: configure-tests
	$(BUILD)
	$(CTEST) --label-regex soak

conformance: configure-tests
	@ci/install-packages conformance
	$(BUILD)
	$(CTEST) --label-regex conformance

compare-hosts: configure
	@ci/install-packages compare
	$(BUILD)
	$(BUILD) --target compare-hosts

lint: configure-tests
	$(BUILD) --target gyre
	$(CTEST) --label-regex lint

format: configure-tests
	ci/lint fix build
	python3 -B spec/generator/reference.py > docs/reference.md

record-cycles: configure-tests
	$(BUILD)
	$(BUILD) --target record-cycles

clean:
	rm -rf build

configure:
	@ci/install-packages build
	$(CONFIGURE) -DBUILD_TESTING=OFF

configure-tests: build/venv/installed
	$(CONFIGURE) -DBUILD_TESTING=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON

build/venv/installed: ci/requirements.txt | test-packages
	@echo "Installing the Python linters and bus models in build/venv"
	python3 -m venv build/venv
	build/venv/bin/python -m pip install --quiet --requirement ci/requirements.txt
	touch $@

.PHONY: test-packages
test-packages:
	@ci/install-packages build test lint
