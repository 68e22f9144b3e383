package compat

import (
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace/report"
)

// opaque is a contract in a format that has no rules here. Any difference but one in prose is unknown.
type opaque struct{ root *node }

func (o *opaque) compare(later model, j judge) {
	old, now := o.root, later.(*opaque).root
	if old.text != now.text {
		j.find(unknown, "format-not-read", now.Place, "it changed, and its format is not read")
	}
	newWalk(j).rest(old, now)
}

func isOtherContract(file string) bool {
	return slices.Contains([]string{".thrift", ".avsc", ".avdl", ".avpr", ".wsdl", ".raml", ".smithy", ".capnp", ".fbs"}, path.Ext(file))
}

func readOthers(c *Catalog, files []string) []*Contract {
	return readEach(files, func(file string) *Contract {
		text, err := c.read(file)
		root := &node{Place: Place{Path: file}, text: text}
		return &Contract{Path: file, Format: report.FormatOther, Files: []string{file}, Fault: faultIn(file, err), model: &opaque{root}}
	})
}
