package reqif

import (
	"archive/zip"
	"fmt"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

const (
	// maxFile holds for an XML file, for an archive, and for an archive's members together once unpacked.
	maxFile    limit.Size = 256 << 20
	maxMembers            = 50_000
	// maxRatio is how many times its own size an archive may unpack to, once that is more than smallArchive.
	maxRatio                = 200
	smallArchive limit.Size = 8 << 20
	// maxDepth holds for XML, and maxTextDepth for the XHTML of one value.
	maxDepth     = limit.Data
	maxTextDepth = limit.Blocks
	// maxElements holds for the tags and texts of one object, type or specification, which is in memory as a whole.
	maxElements = 1_000_000
	// maxGrowth is how many times its size, beyond freeGrowth, the XML may grow as it is written out.
	maxGrowth             = 8
	freeGrowth limit.Size = 32 << 20
)

// These are about what each thing takes in memory, without its texts.
const (
	elementCost   = 400
	attributeCost = 100
	cellCost      = 32
)

const exportLess = "export fewer specifications at a time"

// checkArchive trusts the sizes that the archive states, since archive/zip refuses a member that is longer.
func checkArchive(members []*zip.File, packed int) error {
	if len(members) > maxMembers {
		return &limit.Error{Cause: fmt.Sprintf("it has more than %d members", maxMembers), Remedy: exportLess}
	}
	var unpacked uint64
	for _, member := range members {
		if member.UncompressedSize64 > uint64(maxFile)-unpacked {
			return &limit.Error{Cause: fmt.Sprintf("it unpacks to more than %s", maxFile), Remedy: exportLess}
		}
		unpacked += member.UncompressedSize64
	}
	if unpacked > uint64(smallArchive) && unpacked > maxRatio*uint64(packed) {
		cause := fmt.Sprintf("it unpacks to more than %d times its size", maxRatio)
		return &limit.Error{Cause: cause, Remedy: "unpack it"}
	}
	return nil
}

// budget is how many more bytes may be written out. Defaults, names, indentation and merged cells are
// written once and repeated, so a short file could stand for a very long text.
type budget struct{ left int64 }

// spend reports whether the budget had room.
func (b *budget) spend(bytes int) bool {
	b.left -= int64(bytes)
	return b.left >= 0
}

func (b *budget) check() error {
	if b.left >= 0 {
		return nil
	}
	cause := fmt.Sprintf("with its defaults, names and layout written out, it is over %d times its size", maxGrowth)
	return &limit.Error{Cause: cause, Remedy: exportLess}
}
