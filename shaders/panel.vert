#version 150
uniform vec2 size;

in vec4 p3d_Vertex;  // the pixel, then the place in the font atlas
in vec4 p3d_Color;

out vec2 place;
out vec4 color;

void main() {
    gl_Position = vec4(2.0 * p3d_Vertex.x / size.x - 1.0, 1.0 - 2.0 * p3d_Vertex.y / size.y, 0.0, 1.0);
    place = p3d_Vertex.zw;
    color = p3d_Color;
}
