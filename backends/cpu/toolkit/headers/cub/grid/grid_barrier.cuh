#error "<cub/grid/grid_barrier.cuh> is not supported on the CPU"
