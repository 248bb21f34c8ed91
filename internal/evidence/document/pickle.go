package document

import "math"

// Pickle reads the data in a pickle of protocol 4 or 5. An object becomes the state
// that would be given to it, and a class or a call becomes nothing.
func Pickle(data []byte) (Value, error) {
	u := unpickler{Cursor: Cursor{Rest: data}}
	for op := u.Byte(); op != '.' && u.more(0); op = u.Byte() {
		u.step(op)
	}
	v := u.pop(1)[0]
	return v, u.Err
}

type unpickler struct {
	Cursor
	stack, memo []Value
	marks       []int
}

func (u *unpickler) push(v Value) { u.stack = append(u.stack, v) }

// pop returns the top n values, which are valid until the next push.
func (u *unpickler) pop(n int) (top []Value) {
	if n > len(u.stack) {
		u.Fail()
		return make([]Value, n)
	}
	u.stack, top = u.stack[:len(u.stack)-n], u.stack[len(u.stack)-n:]
	return top
}

// marked pops the values above the last mark.
func (u *unpickler) marked() []Value {
	last := len(u.marks) - 1
	if last < 0 || u.marks[last] > len(u.stack) {
		u.Fail()
		return nil
	}
	n := len(u.stack) - u.marks[last]
	u.marks = u.marks[:last]
	return u.pop(n)
}

// fill adds values to the container on top of the stack; to a map, in pairs.
func (u *unpickler) fill(values []Value, isMap bool) {
	top := u.pop(1)[0]
	if top.members == nil {
		top = container() // an object that acts as one
	}
	for i, v := range values {
		if !isMap {
			top.add(v)
		} else if i%2 == 1 {
			top.set(values[i-1], v)
		}
	}
	u.push(top)
}

func (u *unpickler) tuple(values []Value) {
	v := container()
	v.items = append(v.items, values...)
	u.push(v)
}

func (u *unpickler) recall(i uint64) {
	if i >= uint64(len(u.memo)) {
		u.Fail()
		return
	}
	u.push(u.memo[i])
}

// step follows one opcode. The names are those of Python's pickletools.
func (u *unpickler) step(op byte) {
	switch op {
	case 0x80: // PROTO
		u.Byte()
	case 0x95: // FRAME
		u.Take(8)
	case '(': // MARK
		u.marks = append(u.marks, len(u.stack))
	case 0x94: // MEMOIZE
		u.push(u.pop(1)[0])
		u.memo = append(u.memo, u.stack[len(u.stack)-1])
	case 'h': // BINGET
		u.recall(u.Little(1))
	case 'j': // LONG_BINGET
		u.recall(u.Little(4))
	case 'N', 0x88, 0x89: // NONE, NEWTRUE, NEWFALSE
		u.push(Value{})
	case 'K': // BININT1
		u.push(Value{Number: float64(u.Little(1))})
	case 'M': // BININT2
		u.push(Value{Number: float64(u.Little(2))})
	case 'J': // BININT
		u.push(Value{Number: float64(int32(u.Little(4)))})
	case 'G': // BINFLOAT
		u.push(float(math.Float64frombits(u.Big(8))))
	case 0x8c, 'C', 0x8a: // SHORT_BINUNICODE, SHORT_BINBYTES, LONG1
		u.push(u.text(u.Little(1)))
	case 'X', 'B', 0x8b: // BINUNICODE, BINBYTES, LONG4
		u.push(u.text(u.Little(4)))
	case 0x8d, 0x8e, 0x96: // BINUNICODE8, BINBYTES8, BYTEARRAY8
		u.push(u.text(u.Little(8)))
	case '}', ']', ')', 0x8f: // EMPTY_DICT, EMPTY_LIST, EMPTY_TUPLE, EMPTY_SET
		u.push(container())
	case 0x85, 0x86, 0x87: // TUPLE1 to TUPLE3
		u.tuple(u.pop(int(op - 0x84)))
	case 't', 0x91: // TUPLE, FROZENSET
		u.tuple(u.marked())
	case 'a': // APPEND
		u.fill(u.pop(1), false)
	case 'e', 0x90: // APPENDS, ADDITEMS
		u.fill(u.marked(), false)
	case 's': // SETITEM
		u.fill(u.pop(2), true)
	case 'u': // SETITEMS
		u.fill(u.marked(), true)
	case 0x93, 0x81, 'R': // STACK_GLOBAL, NEWOBJ, REDUCE
		u.pop(2)
		u.push(Value{})
	case 'b': // BUILD
		u.push(u.pop(2)[1])
	default:
		u.Fail()
	}
}
