#version 150
// Covers the whole viewport with one corner of a picture.
uniform vec4 share[1];

in vec4 p3d_Vertex;
out vec2 place;

void main() {
    gl_Position = vec4(p3d_Vertex.xy, 0.0, 1.0);
    place = (p3d_Vertex.xy * 0.5 + 0.5) * share[0].xy;
}
