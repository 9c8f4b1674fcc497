extends RefCounted
## Writes msgpack. Vectors, rectangles and colours become lists of numbers.

const MAX_DEPTH := 32

## Why the value could not be packed; empty if it could.
var fault := ""
## Whether the fault is a stated limit.
var is_over_limit := false

var _out := StreamPeerBuffer.new()


func pack(value: Variant) -> PackedByteArray:
	_out.big_endian = true
	_out.clear()
	fault = ""
	is_over_limit = false
	_put(value, 0)
	return _out.data_array


func _put(value: Variant, depth: int) -> void:
	match typeof(value):
		TYPE_NIL:
			_out.put_u8(0xc0)
		TYPE_BOOL:
			_out.put_u8(0xc3 if value else 0xc2)
		TYPE_INT:
			_put_int(value)
		TYPE_FLOAT:
			_out.put_u8(0xcb)
			_out.put_double(value)
		TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH:
			var text := str(value).to_utf8_buffer()
			_put_length(text.size(), 0xa0, 32, 0xd9, 0xda)
			_out.put_data(text)
		TYPE_PACKED_BYTE_ARRAY:
			_put_length(value.size(), 0, 0, 0xc4, 0xc5)
			_out.put_data(value)
		TYPE_VECTOR2, TYPE_VECTOR2I:
			_put([value.x, value.y], depth)
		TYPE_VECTOR3, TYPE_VECTOR3I:
			_put([value.x, value.y, value.z], depth)
		TYPE_RECT2, TYPE_RECT2I:
			_put([value.position.x, value.position.y, value.size.x, value.size.y], depth)
		TYPE_COLOR:
			_put([value.r, value.g, value.b, value.a], depth)
		_:
			_put_container(value, depth + 1)


func _put_container(value: Variant, depth: int) -> void:
	if typeof(value) < TYPE_DICTIONARY:
		fault = "A value of type %s can't be sent to Python." % type_string(typeof(value))
	elif depth > MAX_DEPTH:
		fault = "The request is over the limit of %d levels of nesting." % MAX_DEPTH
		is_over_limit = true
	if fault:
		return
	var is_map := value is Dictionary
	_put_length(value.size(), 0x80 if is_map else 0x90, 16, 0, 0xde if is_map else 0xdc)
	for each: Variant in value:
		if is_map:
			_put(str(each), depth)  # Python takes only text as a key
		_put(value[each] if is_map else each, depth)


func _put_int(value: int) -> void:
	if value >= -32 and value < 128:
		_out.put_8(value)
	elif value >= -0x8000 and value < 0x8000:
		_out.put_u8(0xd1)
		_out.put_16(value)
	else:
		_out.put_u8(0xd3)
		_out.put_64(value)


## The 32-bit marker always follows the 16-bit one. Lists and maps have no 8-bit one.
func _put_length(length: int, fixed: int, fixed_below: int, marker_8: int, marker_16: int) -> void:
	if length < fixed_below:
		_out.put_u8(fixed | length)
	elif length < 0x100 and marker_8:
		_out.put_u8(marker_8)
		_out.put_u8(length)
	elif length < 0x10000:
		_out.put_u8(marker_16)
		_out.put_u16(length)
	else:
		_out.put_u8(marker_16 + 1)
		_out.put_u32(length)
