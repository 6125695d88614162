#error "<cub/warp/warp_merge_sort.cuh> is not supported on the CPU"
