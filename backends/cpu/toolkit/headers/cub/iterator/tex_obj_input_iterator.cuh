#error "<cub/iterator/tex_obj_input_iterator.cuh> is not supported on the CPU"
