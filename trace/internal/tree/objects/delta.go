package objects

import (
	"encoding/binary"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// applyDelta builds an object from its base and a list of pieces to copy or to insert.
func applyDelta(base, delta []byte) ([]byte, error) {
	baseSize, length := binary.Uvarint(delta)
	if length <= 0 || baseSize != uint64(len(base)) {
		return nil, errUndecodable
	}
	delta = delta[length:]
	size, length := binary.Uvarint(delta)
	if length <= 0 || size > uint64(limit.GitData) {
		return nil, errUndecodable
	}
	delta = delta[length:]
	// The stated size may be damaged, so it does not decide alone how much memory is taken.
	built := make([]byte, 0, min(int(size), len(base)+len(delta)))
	for len(delta) > 0 {
		var piece []byte
		piece, delta = cutPiece(base, delta)
		if len(piece) == 0 || len(built)+len(piece) > int(size) {
			return nil, errUndecodable
		}
		built = append(built, piece...)
	}
	if len(built) != int(size) {
		return nil, errUndecodable
	}
	return built, nil
}

// cutPiece carries out the first instruction of a delta. The piece is empty if that is damaged.
func cutPiece(base, delta []byte) (piece, rest []byte) {
	const isCopy = 0x80
	instruction, rest := delta[0], delta[1:]
	if instruction&isCopy == 0 {
		if int(instruction) > len(rest) {
			return nil, nil
		}
		return rest[:instruction], rest[instruction:]
	}
	// Seven bits say which of the four bytes of the offset and the three of the size follow.
	var operands uint64
	for bit := range 7 {
		if instruction&(1<<bit) == 0 {
			continue
		}
		if len(rest) == 0 {
			return nil, nil
		}
		operands |= uint64(rest[0]) << (8 * bit)
		rest = rest[1:]
	}
	offset, size := operands&0xffffffff, operands>>32
	if size == 0 {
		size = 0x10000
	}
	if offset+size > uint64(len(base)) {
		return nil, nil
	}
	return base[offset : offset+size], rest
}
