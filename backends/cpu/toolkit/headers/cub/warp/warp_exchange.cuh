#error "<cub/warp/warp_exchange.cuh> is not supported on the CPU"
