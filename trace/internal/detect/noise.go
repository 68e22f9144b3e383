package detect

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read"
)

// exclusion is a glob of files whose IDs are not the project's own.
type exclusion struct {
	glob, reason string
}

const (
	fixtures     = "test fixtures"
	vendored     = "vendored code"
	generated    = "generated files"
	templates    = "templates"
	instructions = "instructions for coding assistants"
	samples      = "examples"
	archived     = "archived documents"
	working      = "working files of a tool"
	exported     = "an export of tracemark"
)

// isDoubtful reports whether files are noise only beside the real thing, and may be all that there is.
func isDoubtful(reason string) bool {
	return reason == samples || reason == archived || reason == working || reason == exported
}

// folderNoise returns why a folder holds noise, and whether only its documents do. parents is the path above it.
func folderNoise(name string, parents []string) (reason string, documentsOnly bool) {
	inTests := slices.ContainsFunc(parents, isTestFolder)
	name = strings.ToLower(name)
	if inTests && (strings.HasPrefix(name, "fixtures") || strings.HasPrefix(name, "files")) {
		return fixtures, false
	}
	switch strings.Trim(name, "_") {
	case "testdata",
		"test-data",
		"test_data",
		"fixtures",
		"fixture",
		"snapshots",
		"golden",
		"goldens",
		"testfixtures",
		"test-fixtures",
		"test_fixtures":
		return fixtures, false
	case "resources", "data", "cases", "expected", "samples", "examples", "example", "sample":
		if inTests && name != "cases" {
			return fixtures, false
		}
		if strings.Contains(name, "ample") {
			return samples, true
		}
	case "vendor",
		"vendored",
		"node_modules",
		"third_party",
		"third-party",
		"thirdparty",
		"3rdparty",
		"site-packages",
		".venv",
		"venv",
		"bower_components":
		return vendored, false
	case "dist", "build", "target", "out", "coverage", "htmlcov", "site":
		if len(parents) == 0 && name != "site" {
			return generated, true
		}
	case "generated":
		return generated, true
	case "templates", "template", ".specify", "issue_template", "pull_request_template":
		return templates, true
	case ".claude",
		".agents",
		".agent",
		".cursor",
		".windsurf",
		".codex",
		".gemini",
		".roo",
		".clinerules",
		".opencode",
		".amazonq",
		".augment":
		return instructions, false
	case "steering", "prompts", "instructions", "agents", "skills", "chatmodes":
		if len(parents) > 0 && strings.HasPrefix(parents[len(parents)-1], ".") {
			return instructions, false
		}
	case "archive", "archived":
		return archived, true
	}
	if strings.HasPrefix(name, ".") && name != ".kiro" {
		return working, true
	}
	return "", false
}

var (
	instructionFile = lazy.Regexp(`^(?:AGENTS?|CLAUDE|GEMINI|SKILL|WARP|QWEN|copilot-instructions)\.md$|^\.\w+rules$`)
	templateFile    = lazy.Regexp(`(?i)^template\.|[-_.]template\.|^template[-_]|[-_](nnn+|xxx+)\.`)
	generatedNote   = lazy.Regexp(
		`(?i)\bdo not (edit|modify)\b|\b(auto-?generated|automatically generated|generated automatically)\b|@generated|(^|\n)\W*(this (file|report|document) (is|was) )?generated (by|on|at|from)\b`,
	)
)

// noiseOf returns the exclusion that a path falls under by convention, or the zero one.
func noiseOf(file string) exclusion {
	parts := strings.Split(file, "/")
	var fallback exclusion
	for i, name := range parts[:len(parts)-1] {
		reason, documentsOnly := folderNoise(name, parts[:i])
		folder := literal(path.Join(parts[:i+1]...))
		switch {
		case reason == "":
		case isDoubtful(reason):
			if fallback.reason == "" && mayDeclare(file) {
				fallback = exclusion{folder + "/**/*" + extensionOf(file), reason}
			}
		case !documentsOnly:
			return exclusion{folder + "/**", reason}
		case mayDeclare(file):
			return exclusion{folder + "/**/*" + extensionOf(file), reason}
		}
	}
	switch name := path.Base(file); {
	case strings.HasSuffix(name, ".min.js"):
		return exclusion{"**/*.min.js", vendored}
	case instructionFile().MatchString(name):
		return exclusion{literal(file), instructions}
	case read.IsProse(file) && templateFile().MatchString(name):
		return exclusion{literal(file), templates}
	}
	return fallback
}

func mayDeclare(file string) bool { return read.IsProse(file) || read.IsDelivered(file) }

// extensionOf returns what a glob for files like this one ends in. ".md" stands for all the extensions of Markdown.
func extensionOf(file string) string {
	if config.IsMarkdown(file) {
		return ".md"
	}
	return path.Ext(file)
}

// saysGenerated reports whether a document says near its top that a program wrote it.
func saysGenerated(text string) bool { return generatedNote().MatchString(text[:min(len(text), 400)]) }

// literal keeps the characters of a path from being read as a glob.
func literal(file string) string {
	if !strings.ContainsAny(file, `[]{}*\`) {
		return file
	}
	return strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`, "*", "?", `\`, "?").Replace(file)
}

// chooseExcludes keeps the exclusions that matter: those of code, and of documents that hold the project's IDs or could
// declare some.
func (p *plan) chooseExcludes(s *survey) {
	ids := p.ids()
	for _, n := range s.noise {
		if slices.Contains(p.excludes, n.exclusion) {
			continue
		}
		if n.isSource || n.demands() || p.declaresIn(n.path) || slices.ContainsFunc(n.citations, func(c citation) bool {
			return slices.ContainsFunc(c.ids, ids.Matches)
		}) {
			p.excludes = append(p.excludes, n.exclusion)
		}
	}
	p.excludes = mergeByName(widen(p.excludes, s))
	for _, e := range p.excludes {
		p.leaveOut("%s: %s", e.glob, e.reason)
	}
}

// widen writes one glob for the files that are left out for one reason, where that takes in nothing else.
func widen(excludes []exclusion, s *survey) []exclusion {
	kept := slices.Concat(s.documents, s.others)
	var widened []exclusion
	for _, e := range excludes {
		for _, glob := range globsLike(e) {
			globs := globsOf(glob)
			isAlike := func(other exclusion) bool { return other != e && other.reason == e.reason && globs.Match(other.glob) }
			if slices.ContainsFunc(excludes, isAlike) &&
				!slices.ContainsFunc(kept, func(file *surveyed) bool { return globs.Match(file.path) }) {
				e.glob = glob
				break
			}
		}
		if !slices.Contains(widened, e) {
			widened = append(widened, e)
		}
	}
	return widened
}

// globsLike returns globs that match an excluded file and others like it, the widest first.
func globsLike(e exclusion) (globs []string) {
	if strings.Contains(e.glob, "*") {
		return nil
	}
	folder, name, extension := path.Dir(e.glob), path.Base(e.glob), path.Ext(e.glob)
	if at := strings.Index(strings.ToLower(name), "template"); at >= 0 {
		globs = append(globs, "**/*"+name[at:at+len("template")]+"*"+extension)
	}
	globs = append(globs, "**/"+name)
	var above []string
	for at := folder; at != "."; at = path.Dir(at) {
		above = append(above, at+"/**/*"+extension)
	}
	slices.Reverse(above)
	globs = append(globs, above...)
	if start := ident.Leading(name, unicode.IsLetter); start != "" {
		globs = append(globs, path.Join(folder, start+"*"+extension))
	}
	stem := strings.TrimSuffix(name, extension)
	if end := stem[strings.LastIndexAny(stem, "-_.")+1:]; end != stem {
		globs = append(globs, path.Join(folder, "*"+end+extension))
	}
	return globs
}

// mergeByName writes one glob for three or more folders of one name.
func mergeByName(excludes []exclusion) []exclusion {
	anywhere := func(e exclusion) string {
		folder, whole := strings.CutSuffix(e.glob, "/**")
		if reason, documentsOnly := folderNoise(
			path.Base(folder),
			nil,
		); whole && reason == e.reason && !documentsOnly &&
			path.Base(folder) != "fixtures" {
			return "**/" + path.Base(folder) + "/**"
		}
		return e.glob
	}
	counts := map[string]int{}
	for _, e := range excludes {
		counts[anywhere(e)]++
	}
	var merged []exclusion
	for _, e := range excludes {
		if counts[anywhere(e)] >= 3 {
			e.glob = anywhere(e)
		}
		if !slices.Contains(merged, e) {
			merged = append(merged, e)
		}
	}
	return merged
}
