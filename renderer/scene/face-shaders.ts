import type { ShaderModule } from '@luma.gl/shaders'
import { PATTERN_OPACITY } from '../../src/drawing/patterns.ts'
import { EXTRAPOLATED_FACE } from '../../src/drawing/scene/face-list.ts'

/** Each face takes two texels of a texture this wide. */
export const FACE_TEXTURE_WIDTH = 2048

/** The rows of the palette. Its columns are classes, or the bands of a ramp. */
export const PALETTE_ROWS = { colourAndPattern: 0, liftAndInk: 1, band: 2 }

const uniformBlock = `layout(std140) uniform rockUniforms {
  vec3 origin;
  float patternSize;
  vec3 cell;
  float measured;
} rock;
`

export const rockUniforms: ShaderModule = {
  name: 'rock',
  vs: uniformBlock,
  fs: uniformBlock,
  uniformTypes: { origin: 'vec3<f32>', patternSize: 'f32', cell: 'vec3<f32>', measured: 'f32' },
}

// Faces are read from a texture, not instanced: software graphics pays a draw call for each instance.
export const vertexShader = `#version 300 es
uniform highp sampler2D faces;
uniform highp sampler2D palette;

flat out vec4 vColourAndPattern;
flat out vec2 vInkAndLight;
out vec2 vPlace;

const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1));
const vec2 SUN = vec2(0.38, 0.92);

void main() {
  int face = gl_VertexID / 6;
  ivec2 texel = ivec2(2 * face % ${FACE_TEXTURE_WIDTH}, 2 * face / ${FACE_TEXTURE_WIDTH});
  vec4 head = texelFetch(faces, texel, 0);
  vec4 tail = texelFetch(faces, texel + ivec2(1, 0), 0);
  vec3 from = head.xyz;
  vec3 to = vec3(head.w, tail.xy);
  vec4 liftAndInk = texelFetch(palette, ivec2(tail.w, ${PALETTE_ROWS.liftAndInk}), 0);

  bool level = from.z == to.z;
  vec2 corner = CORNERS[gl_VertexID % 6];
  vec3 place = rock.origin + rock.cell * mix(from, to, level ? vec3(corner, 0) : corner.xxy);
  vec2 heading = level ? vec2(1, 0) : normalize((to.xy - from.xy) * rock.cell.xy);
  vPlace = vec2(dot(place.xy, heading), -(level ? place.y : place.z)) / rock.patternSize;
  vInkAndLight = vec2(liftAndInk.y, level ? 1.0 : 0.72 + 0.2 * abs(dot(vec2(heading.y, -heading.x), SUN)));
  vColourAndPattern = rock.measured > 0.5
    ? texelFetch(palette, ivec2(int(tail.z) % ${EXTRAPOLATED_FACE}, ${PALETTE_ROWS.band}), 0)
    : texelFetch(palette, ivec2(tail.w, ${PALETTE_ROWS.colourAndPattern}), 0);
  if (int(tail.z) >= ${EXTRAPOLATED_FACE}) vColourAndPattern.rgb = mix(vColourAndPattern.rgb, vec3(0.92), 0.6);

  geometry.pickingColor = picking_getPickingColorFromIndex(uint(face));
  gl_Position = project_position_to_clipspace(place + vec3(0, 0, liftAndInk.x), vec3(0), vec3(0), geometry.position);
  DECKGL_FILTER_GL_POSITION(gl_Position, geometry);
  vec4 colour = vec4(1);
  DECKGL_FILTER_COLOR(colour, geometry);
}
`

export const fragmentShader = `#version 300 es
precision highp float;
uniform highp sampler2DArray patterns;

flat in vec4 vColourAndPattern;
flat in vec2 vInkAndLight;
in vec2 vPlace;
out vec4 fragColor;

void main() {
  float inked = ${PATTERN_OPACITY} * texture(patterns, vec3(vPlace, vColourAndPattern.w)).a;
  fragColor = vec4(mix(vColourAndPattern.rgb, vec3(vInkAndLight.x), inked) * vInkAndLight.y, 1);
  DECKGL_FILTER_COLOR(fragColor, geometry);
}
`
