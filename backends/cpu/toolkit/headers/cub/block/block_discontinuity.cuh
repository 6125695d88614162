#error "<cub/block/block_discontinuity.cuh> is not supported on the CPU"
