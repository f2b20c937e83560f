#version 150
// Just the patch of floor that the shadow can reach. The floor itself is part of the backdrop.
#include "world.glsl"
uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
out vec2 place;
out vec2 clip;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(floorBehind(p3d_Vertex.xy * FLOOR_SHADOW_REACH), 1.0);
    clip = gl_Position.xw;
    place = 0.5 + 0.5 * p3d_Vertex.xy;
}
