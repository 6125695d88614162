#error "<cub/block/block_histogram.cuh> is not supported on the CPU"
