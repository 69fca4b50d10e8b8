#version 300 es
// The part of the field that is on screen.
uniform vec2 display;
uniform vec4 area;   // left, top, right, bottom on the screen
uniform vec4 nodes;  // the same edges on the grid
out vec2 node;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  node = mix(nodes.xy, nodes.zw, corner);
  gl_Position = vec4((mix(area.xy, area.zw, corner) / display * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
