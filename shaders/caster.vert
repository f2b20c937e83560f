#version 150
// A body as the key light sees it.
#include "world.glsl"
uniform mat4 p3d_ModelMatrix;

in vec4 p3d_Vertex;
out float height;

void main() {
    vec3 at = fromTheKey((p3d_ModelMatrix * p3d_Vertex).xyz);
    gl_Position = vec4(at.xy / SHADOW_MAP_REACH, -0.5 * at.z, 1.0);
    height = at.z;
}
