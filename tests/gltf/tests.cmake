target_link_libraries(gltf_geometry_test PRIVATE library::meshoptimizer) # For its encoders.
