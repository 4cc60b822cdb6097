#!/bin/sh
# Usage: sanitize.sh BUILD SANITIZERS
# Builds the driver and the API tests again under BUILD with -fsanitize=SANITIZERS, and runs them.
set -eu
build=$(realpath "$1")
folder=$build/sanitize-$(echo "$2" | tr , -)

cmake -S "$(dirname "$0")/../.." -B "$folder" -G Ninja --log-level=WARNING -DBUILD_TESTING=ON \
  -DCMAKE_CXX_FLAGS="-g1 -fsanitize=$2 -fno-sanitize-recover=all"
cmake --build "$folder" --target gyre_opencl gyre-opencl-tests

# The compiler is a process of its own, so the plain build's serves.
root=$folder/root
mkdir -p "$root/lib"
cp "$folder/lib/libgyre_opencl.so" "$root/lib"
ln -sfn "$build/libexec" "$root/libexec"
ln -sfn "$build/share" "$root/share"
# GCC 12's leak checker misreads where a loaded library's thread-local data lies, and crashes.
export ASAN_OPTIONS=intercept_tls_get_addr=0
OCL_ICD_VENDORS=$root/lib/libgyre_opencl.so "$folder/bin/gyre-opencl-tests"
