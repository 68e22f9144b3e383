package main

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The flags with which record.sh gave the test report of the repository faulty.
const (
	faultyResults        = "--results junit.xml --fail-on-skipped"
	faultySiblingResults = "--results faulty:../faulty/junit.xml --fail-on-skipped"
)

// smallFaultyRepos hold the faults that cannot share a repository. Each is also a sibling of checkouts and exported.
func smallFaultyRepos() []string {
	return []string{
		"oversize", "reviews-binary", "reviews-conflict", "reviews-newer", "reviews-torn", "reviews-unnamed",
	}
}

// releasedFingerprints reads a table whose columns are fingerprint, code, ID, path and line.
func releasedFingerprints(t *testing.T, name string) []releasedFinding {
	t.Helper()
	var findings []releasedFinding
	for line := range strings.Lines(readReleased(t, "fingerprints/"+name+".tsv")) {
		columns := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		number, err := strconv.Atoi(columns[4])
		must(t, err)
		// The fault is gone: a plain line declares an item.
		if columns[1] == "unread-declaration" && columns[2] == "REQ-15" {
			continue
		}
		findings = append(findings, releasedFinding{
			Fingerprint: columns[0], Code: columns[1], ID: columns[2], Path: columns[3], Line: number,
		})
	}
	if len(findings) == 0 {
		t.Fatalf("%s.tsv is empty", name)
	}
	return findings
}

// expectFingerprintsKept compares no message, and lets there be more findings than were stored.
func expectFingerprintsKept(t *testing.T, today []releasedFinding, name string) {
	t.Helper()
	for _, want := range releasedFingerprints(t, name) {
		isKept := slices.ContainsFunc(today, func(found releasedFinding) bool {
			return found.Fingerprint == want.Fingerprint && found.Code == want.Code && found.ID == want.ID
		})
		if !isKept {
			t.Errorf("%s.tsv: lost %s, the %s of %q at %s:%d",
				name, want.Fingerprint, want.Code, want.ID, want.Path, want.Line)
		}
	}
}

// Verifies: REQ-GATE
func TestReleasedFingerprintsOfOneRepository(t *testing.T) {
	t.Parallel()
	for _, name := range append(smallFaultyRepos(), "awkward") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := filepath.Join(releasedRepos(t, name), name)
			expectFingerprintsKept(t, todaysReport(t, repo, "check").Findings, name)
		})
	}
	t.Run("faulty", func(t *testing.T) {
		t.Parallel()
		repo := filepath.Join(releasedRepos(t, "faulty", "upstream"), "faulty")
		expectFingerprintsKept(t, todaysReport(t, repo, "check "+faultyResults).Findings, "faulty")
	})
}

// Verifies: REQ-GATE
func TestReleasedFingerprintsInSARIF(t *testing.T) {
	t.Parallel()
	repo := filepath.Join(releasedRepos(t, "faulty", "upstream"), "faulty")
	var log struct {
		Runs []struct {
			Results []struct {
				Code         string `json:"ruleId"`
				Fingerprints struct {
					Finding string `json:"tracemarkFinding/v1"`
				} `json:"partialFingerprints"`
			} `json:"results"`
		} `json:"runs"`
	}
	must(t, json.Unmarshal([]byte(todaysOutput(t, repo, "check --format sarif "+faultyResults)), &log))
	var today, released []releasedFinding
	for _, result := range log.Runs[0].Results {
		today = append(today, releasedFinding{Fingerprint: result.Fingerprints.Finding, Code: result.Code})
	}
	for _, found := range releasedFingerprints(t, "faulty") {
		released = append(released, releasedFinding{Fingerprint: found.Fingerprint, Code: found.Code})
	}
	expectAllKept(t, today, released)
}

// Verifies: REQ-GATE, REQ-ACROSS
func TestReleasedFingerprintsOfCheckouts(t *testing.T) {
	t.Parallel()
	dir := releasedRepos(t, append(smallFaultyRepos(), "checkouts", "faulty", "upstream")...)
	today := todaysReport(t, filepath.Join(dir, "checkouts"), "check --across-repos "+faultySiblingResults)
	expectFingerprintsKept(t, today.Findings, "checkouts")
}

func expectExportedFingerprintsKept(t *testing.T, dir string) {
	t.Helper()
	product := filepath.Join(dir, "exported")
	expectFingerprintsKept(t, todaysReport(t, product, "check --across-repos").Findings, "exported")
	withResults := todaysReport(t, product, "check --across-repos "+faultySiblingResults)
	expectFingerprintsKept(t, withResults.Findings, "exported-with-results")
}

// Verifies: REQ-GATE, REQ-ACROSS
func TestReleasedFingerprintsOfReleasedExports(t *testing.T) {
	t.Parallel()
	expectExportedFingerprintsKept(t, releasedRepos(t, "exported", "faulty", "upstream"))
}

// A sibling that upgrades and exports again must not renew the product's findings.
//
// Verifies: REQ-GATE, REQ-ACROSS
func TestReleasedFingerprintsOfTodaysExports(t *testing.T) {
	t.Parallel()
	dir := releasedRepos(t, append(smallFaultyRepos(), "exported", "faulty", "upstream")...)
	run(t, filepath.Join(dir, "faulty"), 0, "export trace --results junit.xml --out ../exports/faulty.json")
	for _, name := range smallFaultyRepos() {
		run(t, filepath.Join(dir, name), 0, "export trace --out ../exports/"+name+".json")
	}
	expectExportedFingerprintsKept(t, dir)
}
