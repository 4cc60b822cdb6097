// Gets jobs done, here or under Slurm.
#pragma once

#include <functional>
#include <vector>

#include "tools/sweep/point.h"

namespace gyre::sweep {

// It is called for each job as that ends, whether or not it left a result, and by one thread at a
// time.
using OnEnd = std::function<void(const Job&)>;

void run_locally(const std::vector<Job>& jobs, unsigned at_once, const OnEnd& ended);

// The jobs' folder and Gyre itself must be at the same paths on the cluster's nodes.
void run_on_slurm(const std::vector<Job>& jobs, const OnEnd& ended);

}  // namespace gyre::sweep
