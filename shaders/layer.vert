#version 150
// An octagon round all that is drawn in one lane.
uniform vec4 bounds[3];  // in pixels, how far out its sides lie; the place that they are measured from, and a pixel
uniform vec4 layer[2];   // the share of the picture in use; a texel, and a shift

in vec4 p3d_Vertex;  // x counts the corners
out vec2 at;

void main() {
    int side = int(p3d_Vertex.x + 0.5), next = (side + 1) % 8;
    float near = bounds[side / 4][side % 4], far = bounds[next / 4][next % 4];
    vec2 outward = vec2(cos(radians(45.0) * float(side)), sin(radians(45.0) * float(side)));
    vec2 corner = near * outward + (sqrt(2.0) * far - near) * vec2(-outward.y, outward.x);
    vec2 place = bounds[2].xy + corner * bounds[2].zw;
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
    at = place * layer[0].xy + layer[1].zw;
}
