package detect

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Inference is an inferred configuration, with what was found in each file. It does not change.
type Inference struct {
	Config       *config.Config
	files        []*surveyed
	withBaseline bool
}

// Update gives the configuration that [Infer] would, and reads only the files that are not unchanged.
// An earlier inference may be nil, and unchanged is then not called.
//
// Implements: DSN-DETECT
func (earlier *Inference) Update(t *tree.Tree, withBaseline bool, unchanged func(string) bool) (*Inference, error) {
	files := surveyFiles(t, func(path string) *surveyed {
		if earlier == nil || !unchanged(path) {
			return nil
		}
		return earlier.find(path)
	})
	// Most edits to code change nothing that a survey notes.
	isAlike := func(a, b *surveyed) bool { return a == b || reflect.DeepEqual(a, b) }
	if earlier != nil && earlier.withBaseline == withBaseline && slices.EqualFunc(earlier.files, files, isAlike) {
		return earlier, nil
	}
	proposal, err := propose(files, withBaseline)
	if err != nil {
		return nil, err
	}
	return &Inference{Config: proposal.Config, files: files, withBaseline: withBaseline}, nil
}

func (earlier *Inference) find(path string) *surveyed {
	byPath := func(f *surveyed, path string) int { return strings.Compare(f.path, path) }
	if i, found := slices.BinarySearchFunc(earlier.files, path, byPath); found {
		return earlier.files[i]
	}
	return nil
}
