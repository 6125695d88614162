#error "<cub/block/block_merge_sort.cuh> is not supported on the CPU"
