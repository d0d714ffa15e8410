# Each folder is a project of its own, to copy and change. This builds them all with strider.
foreach(example cartpole knapsack)
  add_subdirectory(${example})
  strider_warnings(${example})
endforeach()
