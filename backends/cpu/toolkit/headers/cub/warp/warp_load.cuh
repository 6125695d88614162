#error "<cub/warp/warp_load.cuh> is not supported on the CPU"
