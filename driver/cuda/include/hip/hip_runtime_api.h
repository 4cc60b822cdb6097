// Programs include this for a part of what hip_runtime.h has.
#pragma once

#include "hip_runtime.h"
