#pragma once

// CUDA checks the host compiler here. Any will do.
