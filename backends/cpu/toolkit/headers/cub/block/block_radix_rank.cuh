#error "<cub/block/block_radix_rank.cuh> is not supported on the CPU"
