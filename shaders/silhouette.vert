#version 150
// The body as the floor sees it. What hangs lowest throws the darkest shadow.
uniform mat4 p3d_ModelMatrix;
uniform vec4 slot;  // where this lane's square begins, and how wide it is

in vec4 p3d_Vertex;
out float darkness;

const float SHADOW_SIDE = 3.2;

void main() {
    vec3 point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    vec2 under = point.xy / SHADOW_SIDE + 0.5;
    gl_Position = vec4(2.0 * vec2(slot.x + slot.y * under.x, under.y) - 1.0, 0.5 * point.z, 1.0);
    darkness = 0.78 - 0.22 * point.z;
}
