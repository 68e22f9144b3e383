package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// The README in releasedData says what it holds. Nothing in releasedFiles may be written again.
const (
	releasedData  = "../../testdata/released"
	releasedFiles = releasedData + "/written"
)

// releasedRepos builds repositories side by side, with the released exports beside them, and returns their folder.
func releasedRepos(t *testing.T, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	build := exec.Command("sh", append([]string{releasedData + "/build.sh", dir}, names...)...)
	output, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("build.sh: %v\n%s", err, output)
	}
	addReleased(t, dir, "exports")
	return dir
}

// addReleased copies folders that the released program wrote to the same paths under dir.
func addReleased(t *testing.T, dir string, paths ...string) {
	t.Helper()
	for _, path := range paths {
		readFolder(t, filepath.Join(releasedFiles, path)).writeTo(t, filepath.Join(dir, path))
	}
}

func readReleased(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(releasedFiles, path))
	must(t, err)
	return string(content)
}

// These types spell out the released JSON, so that they do not follow a change to the program's own.
type (
	releasedReport struct {
		Items    []releasedItem    `json:"items"`
		Links    []releasedLink    `json:"links"`
		Findings []releasedFinding `json:"findings"`
		Verdicts []releasedVerdict `json:"verdicts"`
		Nodes    []releasedNode    `json:"nodes"`
		Edges    []releasedEdge    `json:"edges"`
	}
	releasedItem struct {
		ID     string `json:"id"`
		Repo   string `json:"repo"`
		Type   string `json:"type"`
		Title  string `json:"title"`
		Path   string `json:"path"`
		Line   int    `json:"line"`
		Fields []struct {
			Name  string `json:"name"`
			Value string `json:"value"`
		} `json:"fields"`
	}
	releasedLink struct {
		From string `json:"from"`
		To   string `json:"to"`
		Kind string `json:"kind"`
		Path string `json:"path"`
		Line int    `json:"line"`
	}
	releasedFinding struct {
		Code        string `json:"code"`
		Kind        string `json:"kind"`
		ID          string `json:"id"`
		Path        string `json:"path"`
		Line        int    `json:"line"`
		Cause       string `json:"cause"`
		Fingerprint string `json:"fingerprint"`
	}
	releasedVerdict struct {
		ID      string `json:"id"`
		Verdict string `json:"verdict"`
	}
	releasedNode struct {
		ID   string `json:"id"`
		Kind string `json:"kind"`
	}
	releasedEdge struct {
		From       string `json:"from"`
		To         string `json:"to"`
		Kind       string `json:"kind"`
		Confidence string `json:"confidence"`
	}
)

func parseReleased(t *testing.T, text string) releasedReport {
	t.Helper()
	var parsed releasedReport
	must(t, json.Unmarshal([]byte(text), &parsed))
	return parsed
}

// todaysOutput runs a command, whose gate may pass or fail.
func todaysOutput(t *testing.T, dir, commandLine string) string {
	t.Helper()
	ended := attempt(dir, commandLine)
	if ended.exit > 1 {
		t.Fatalf("%s: %s", commandLine, ended)
	}
	return ended.stdout
}

func todaysReport(t *testing.T, dir, commandLine string) releasedReport {
	t.Helper()
	return parseReleased(t, todaysOutput(t, dir, commandLine+" --format json"))
}

// expectAllKept lets today's program give more than the released one did, but not less.
func expectAllKept[T comparable](t *testing.T, today, released []T) {
	t.Helper()
	if len(released) == 0 {
		t.Fatalf("no %T is stored", released)
	}
	for _, want := range released {
		if !slices.Contains(today, want) {
			t.Errorf("lost %+v", want)
		}
	}
}
