#error "<cub/thread/thread_search.cuh> is not supported on the CPU"
