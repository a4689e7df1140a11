cmake_minimum_required(VERSION 3.25)
project(extension LANGUAGES C)

find_package(gclab 0.1 REQUIRED)

gclab_add_collector(sweepcompact LIBRARIES gclab::parts)
gclab_add_workloads(example message_window.c)
