package objects

import (
	"bufio"
	"compress/flate"
	"io"
	"slices"
)

// inflater unpacks one zlib stream after another with the same memory.
// It leaves out zlib's checksum, since each object is held against its hash.
type inflater struct {
	packed   *bufio.Reader
	unpacked io.ReadCloser
}

// start returns what the stream at the start of from holds. That can be read until the next call.
func (f *inflater) start(from io.Reader) (io.Reader, error) {
	f.buffer(from)
	return f.resume()
}

// buffer returns from with a buffer, for reading what comes before a stream.
func (f *inflater) buffer(from io.Reader) *bufio.Reader {
	if f.packed == nil {
		f.packed = bufio.NewReader(from)
		f.unpacked = flate.NewReader(f.packed)
	}
	f.packed.Reset(from)
	return f.packed
}

// resume is start for the stream that comes next in the buffer.
func (f *inflater) resume() (io.Reader, error) {
	const zlibHeader = 2
	_, err := f.packed.Discard(zlibHeader)
	if err != nil {
		return nil, err
	}
	return f.unpacked, f.unpacked.(flate.Resetter).Reset(f.packed, nil)
}

// readExactly takes memory only as the bytes come, since a damaged size may be any number.
func readExactly(from io.Reader, size int64) ([]byte, error) {
	const firstStep = 1 << 20
	var content []byte
	for int64(len(content)) < size {
		start := len(content)
		step := int(min(size-int64(start), int64(max(start, firstStep))))
		content = slices.Grow(content, step)[:start+step]
		_, err := io.ReadFull(from, content[start:])
		if err != nil {
			return nil, err
		}
	}
	return content, nil
}
