class_name LevelmillArray
extends RefCounted
## A numpy array of two or more dimensions. One of a single dimension is a plain packed array.
##
## [codeblock]
## var heights := LevelmillArray.new([2, 3], PackedFloat32Array([1, 2, 3, 4, 5, 6]))
## heights.at(1, 0)  # 4.0: the row comes first, as in numpy
## [/codeblock]

## The formats that [method to_image] gives bytes, for one to four channels.
const BYTE_FORMATS: Array[Image.Format] = [
	Image.FORMAT_L8, Image.FORMAT_LA8, Image.FORMAT_RGB8, Image.FORMAT_RGBA8
]
## The formats that [method to_image] gives floats, for one to four channels.
const FLOAT_FORMATS: Array[Image.Format] = [
	Image.FORMAT_RF, Image.FORMAT_RGF, Image.FORMAT_RGBF, Image.FORMAT_RGBAF
]

## The length of each dimension: for a grid, its height and then its width.
var shape: PackedInt32Array
## A packed array of bytes, integers or floats, row by row.
var data: Variant


## An array of this shape over a packed array, which is not copied.
func _init(its_shape := PackedInt32Array([0]), its_data: Variant = PackedByteArray()) -> void:
	shape = its_shape
	data = its_data


func _to_string() -> String:
	return "<LevelmillArray %s>" % shape


## Rows of pixels, each with its red, green, blue and alpha as bytes.
static func from_image(image: Image) -> LevelmillArray:
	var plain: Image = image.duplicate()
	if not plain.is_empty():
		plain.decompress()
		plain.clear_mipmaps()
		plain.convert(Image.FORMAT_RGBA8)
	return LevelmillArray.new([plain.get_height(), plain.get_width(), 4], plain.get_data())


## The number at one index for each dimension.
func at(...indices: Array) -> Variant:
	var offset := 0
	for axis in shape.size():
		if indices.size() != shape.size() or indices[axis] < 0 or indices[axis] >= shape[axis]:
			push_error("An array of the shape %s has nothing at %s." % [shape, indices])
			return null
		offset = offset * shape[axis] + indices[axis]
	return data[offset]


## The number in a grid's cell.
func at_cell(cell: Vector2i) -> Variant:
	return at(cell.y, cell.x)


## Null unless it is rows of bytes or floats, with one to four for each pixel.
func to_image() -> Image:
	var channels := shape[2] if shape.size() == 3 else 1
	if shape.size() not in [2, 3] or channels > 4 or data.is_empty():
		return null
	if data is PackedByteArray:
		return Image.create_from_data(shape[1], shape[0], false, BYTE_FORMATS[channels - 1], data)
	if data is PackedFloat32Array or data is PackedFloat64Array:
		var bytes := PackedFloat32Array(Array(data)).to_byte_array()
		return Image.create_from_data(shape[1], shape[0], false, FLOAT_FORMATS[channels - 1], bytes)
	return null
