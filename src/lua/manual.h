// The functions that the headers mark @manual, because their Lua form is not their C form.
#pragma once

#include <lua.h>

int manual_audio_create_source(lua_State* L);
int manual_audio_listener_set_active(lua_State* L);
int manual_audio_source_set_clip(lua_State* L);
int manual_backend_init(lua_State* L);
int manual_backend_get_current(lua_State* L);
int manual_backend_loop(lua_State* L);
int manual_backend_shutdown(lua_State* L);
int manual_console_register(lua_State* L);
int manual_event_push(lua_State* L);
int manual_log_debug(lua_State* L);
int manual_log_error(lua_State* L);
int manual_log_info(lua_State* L);
int manual_log_warning(lua_State* L);
int manual_material_create(lua_State* L);
int manual_mesh_create(lua_State* L);
int manual_mesh_upload(lua_State* L);
int manual_model_create(lua_State* L);
int manual_particles_set_colors(lua_State* L);
int manual_physics_get_lines(lua_State* L);
int manual_physics_overlap_capsule(lua_State* L);
int manual_physics_overlap_cube(lua_State* L);
int manual_physics_overlap_sphere(lua_State* L);
int manual_physics_set_tick_callback(lua_State* L);
int manual_physics_step(lua_State* L);
int manual_pivot_create(lua_State* L);
int manual_random_pick(lua_State* L);
int manual_random_shuffle(lua_State* L);
int manual_reload_keep(lua_State* L);
int manual_reload_watch(lua_State* L);
int manual_render_mesh_instances(lua_State* L);
int manual_render_polygon(lua_State* L);
int manual_render_polygon_outline(lua_State* L);
int manual_render_polyline(lua_State* L);
int manual_render_sprites(lua_State* L);
int manual_render_tag(lua_State* L);
int manual_render_tags(lua_State* L);
int manual_render_triangles(lua_State* L);
int manual_resource_list(lua_State* L);
int manual_resource_load_async(lua_State* L);
int manual_resource_shutdown(lua_State* L);
int manual_save_list(lua_State* L);
int manual_save_read(lua_State* L);
int manual_save_write(lua_State* L);
int manual_slide_move(lua_State* L);
int manual_slide_overlaps(lua_State* L);
int manual_state_load_clip(lua_State* L);
int manual_state_load_font(lua_State* L);
int manual_state_load_mesh(lua_State* L);
int manual_state_load_resource(lua_State* L);
int manual_state_load_shader(lua_State* L);
int manual_state_load_texture(lua_State* L);
int manual_state_push(lua_State* L);
int manual_state_run(lua_State* L);
int manual_state_swap(lua_State* L);
int manual_state_switch(lua_State* L);
int manual_test_run(lua_State* L);
int manual_test_wait(lua_State* L);
int manual_tilemap_get_layer_property(lua_State* L);
int manual_tilemap_get_object_property(lua_State* L);
int manual_tilemap_get_objects(lua_State* L);
int manual_tilemap_get_property(lua_State* L);
int manual_tilemap_get_tile_property(lua_State* L);
int manual_timer_after(lua_State* L);
int manual_timer_cancel(lua_State* L);
int manual_timer_cancel_all(lua_State* L);
int manual_timer_every(lua_State* L);
int manual_tween_call(lua_State* L);
int manual_tween_cancel(lua_State* L);
int manual_tween_cancel_all(lua_State* L);
int manual_tween_set_done_callback(lua_State* L);
int manual_tween_to(lua_State* L);
int manual_ui_choice(lua_State* L);
int manual_ui_list(lua_State* L);
int manual_ui_tabs(lua_State* L);
int manual_ui_text_field(lua_State* L);

/// Calls `run`, which runs the engine's loop, and then raises the error that ended that, if any.
int loop_run(lua_State* L, void (*run)(void* context), void* context);

/// Calls a function from within the running backend.loop, which an error in it ends.
void loop_call(lua_CFunction function, lua_Number argument);
