#error "<cub/block/block_shuffle.cuh> is not supported on the CPU"
