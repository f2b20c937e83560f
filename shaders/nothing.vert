#version 150
// Draws nothing, in place of a part whose shader the driver refused.
in vec4 p3d_Vertex;

void main() {
    gl_Position = vec4(0.0 * p3d_Vertex.xy, 2.0, 1.0);
}
