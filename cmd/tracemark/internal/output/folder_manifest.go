package output

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// manifestHeading opens a site's marker. The lines after it name the files that tracemark wrote.
const manifestHeading = "# tracemark wrote the files below, and replaces them. It does not scan this folder."

func manifestOf(names []string) []byte {
	return []byte(manifestHeading + "\n" + strings.Join(slices.Sorted(slices.Values(names)), "\n") + "\n")
}

// manifest holds the files that tracemark wrote and, with a final slash, the folders above them.
type manifest map[string]bool

func readManifest(folder string) (manifest, error) {
	content, err := readRegular(filepath.Join(folder, trace.SiteMarker))
	if err != nil {
		return nil, err
	}
	names, isOurs := strings.CutPrefix(string(normalised(content)), manifestHeading+"\n")
	if !isOurs {
		return nil, errors.New("its marker is not tracemark's")
	}
	written := manifest{trace.SiteMarker: true}
	for name := range strings.SplitSeq(names, "\n") {
		written[name] = true
		for above := path.Dir(name); filepath.IsLocal(above) && above != "."; above = path.Dir(above) {
			written[above+"/"] = true
		}
	}
	return written, nil
}

// listFolder returns the files that tracemark wrote in a folder, and all else.
// Among the others it names a folder, and not what is in it.
func listFolder(folder string, written manifest) (own, others []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && !written[name+"/"]:
			others = append(others, name)
			return fs.SkipDir
		case entry.IsDir():
		case written[name] && entry.Type().IsRegular():
			own = append(own, name)
		default:
			others = append(others, name)
		}
		return nil
	})
	return own, others, err
}
