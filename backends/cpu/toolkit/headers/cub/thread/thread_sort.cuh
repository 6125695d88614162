#error "<cub/thread/thread_sort.cuh> is not supported on the CPU"
