#version 150
// A ribbon that always faces the camera, since a core profile has no wide lines.
uniform mat4 p3d_ProjectionMatrix;
uniform mat4 p3d_ModelViewMatrix;
uniform vec4 mark[3];  // the colour; the half-width

in vec4 p3d_Vertex;  // the point, and its opacity
in vec4 heading;     // the tangent, and which edge of the ribbon this is

out float across;
out vec4 color;

const float FULL_WIDTH_DISTANCE = 3.6;  // in body radii

void main() {
    vec3 point = (p3d_ModelViewMatrix * vec4(p3d_Vertex.xyz, 1.0)).xyz;
    vec3 side = cross((p3d_ModelViewMatrix * vec4(heading.xyz, 0.0)).xyz, point);
    float width = mark[1].x * (0.6 + 0.4 * p3d_Vertex.w);
    // Close to the eye the ribbon narrows, so that it keeps its width on the screen.
    float narrowed = width * min(length(point) / FULL_WIDTH_DISTANCE, 1.0);
    // Lifted toward the eye, so that a curve on a surface is not half buried in it.
    point += side * (heading.w * narrowed / max(length(side), 1e-12)) - normalize(point) * 2.0 * width;
    gl_Position = p3d_ProjectionMatrix * vec4(point, 1.0);
    across = heading.w;
    color = vec4(mark[0].rgb, mark[0].a * p3d_Vertex.w);
}
