"""Model-written text searches that know each repository's habits. traces.py runs them.

A rule is (path regex, text regex, ...). Each text regex keeps its matches, or their groups if it has any, of what
the one before it kept. Every ID in what is left counts. A repository is listed under the name of its clone, with:

    id             the form of an ID
    prefix         the start of every ID, which a citation may leave off
    items          rules that find declarations
    items_by_path  files whose names declare an item
    by_folder      files whose IDs are unique only in their folder, and are called FOLDER/ID
    cites          rules that find citations
    links          (path regex, regex of one item's text, regex of its ID, regex of its links); with no regex of its
                   ID, the file's name gives it
    skip           text that no rule reads
    under          the only folder that is measured
"""

ITEM_FILE = r"(?:req|unit|int|ver)_\d{3}(?:\.\d\d)?(?=_\w+\.md)"  # pico-gs: unit_005.01_x.md is UNIT-005.01
PICO_DOCS = r"doc/\w+/(req|unit|int|ver)_(?!000).*\.md"
PICO_LINK_SECTIONS = (
    "(?:Implements|Verifies|Parent|Child|Related) Requirements|Sub-Requirements|Sub-Units|Parent Area|Interfaces"
    "|Provides|Consumes|Design Allocation|Verified Design Units|Referenced By|Verification|Verification Method"
)
RPI_DOCS = r"docs/(architecture|cybersecurity|intended-use|requirements|risk|verification-validation)/.*\.md"
ASTERIX_DOCS = r"do-278/requirements/(High_Level_Requirements|Low_Level_Requirements_CAT\d+)\.md"
REQUIEM_DOCS = r"docs/src/requirements/[A-Z]+/[A-Z]+/\d+\.md"
TAKTFLOW_DOCS = (
    r"docs/safety/(requirements/.*|concept/functional-safety-concept)\.md"
    r"|docs/aspice/(.*/(hw|system|stakeholder)-requirements|software/sw-requirements/.*)\.md"
)
PORTAL_DOCS = r"(spec|tools/requirements/trace_view/specs)/.*\.md"
DOORSTOP_LINKS = r"^links:\n((?: *- .*\n)+)"
WHOLE_FILE = r"[\s\S]+"

# These were written before tracemark ran on the repositories. A change breaks the tie to docs/figures.md.
HELD_OUT = {
    "tendermint-rs": {
        "repo": "informalsystems/tendermint-rs",
        "commit": "a38e9f5f",
        "id": r"(?:NewFS|FS|TMBC|LCV|LCD|LC|TAG)(?:-[A-Za-z0-9]+)+(?:\.\d)?",
        "items": [
            (r"docs/spec/.*\.md", r"^(?:> )?#### +(?:\*\*)?\[([\w.-]+)\]"),
            # Conditions tagged inside a list item; a bold tag that is also a link is a reference.
            (r"docs/spec/.*\.md", r"^[ \t]*[-(].*(?<!\[)\*\*\[([\w.-]+)\]\*\*"),
            (r"docs/spec/fastsync/fastsync\.md", r"^[ \t]*- \[(NewFS-[\w-]+)\] \*"),
        ],
        # IDs occur in code only in comments; [X::TLA.1] refines X. Between the documents there is only prose.
        "cites": [(r".*\.(rs|tla)", r"\[([\w.-]+)(?:::[\w.-]+)?\]")],
    },
    "asterix": {
        "repo": "montge/asterix",
        "commit": "b6acc5ff",
        "id": r"REQ-[HL]LR(?:-[A-Z0-9]+)+",
        "items": [(ASTERIX_DOCS, r"^### (REQ-[\w-]+):")],
        "cites": [
            (ASTERIX_DOCS, r"^\*\*Parent(?: HLR| Requirement)?:\*\*.*|^\*\*Derived Requirements:\*\*\n(?:- .*\n)+"),
            # Tests' comments and docstrings; not the scripts under do-278/ that write the documents.
            (r"(?!do-278/).*\.(cpp|py|rs)", r"Requirement: .*|^(?: \* |//! )?- REQ-[\w-]+:"),
        ],
        # Left out: test cases and planned LLRs that are only named in a requirement's fields
    },
    "Almirah.Doc": {
        "repo": "OleksandrIvanovDev/Almirah.Doc",
        "commit": "bbad93e1",
        "id": r"(?:SYS|SRS|ARCH|RFEC|TP)-\d{3}",
        "items": [
            (r"specifications/.*\.md", r"^\[([A-Z]+-\d+)\] "),
            (r"tests/protocols/.*\.md", r"^# Test Case (TP-\d+)"),
        ],
        "cites": [
            (r"specifications/.*\.md", r"^\[[A-Z]+-\d+\] .*?((?:>\[[A-Z]+-\d+\],? *)+)$"),
            # The Req-ID column of test protocols, their signed runs and decision records; not fenced examples.
            (r"(tests|decisions)/.*\.md", r"^```[\s\S]*?^```()|^(\|.*)", r"\| *((?:>\[[A-Z]+-\d+\],? *)+)\| *$"),
        ],
    },
    "CKsistemaPOS": {
        "repo": "AFISmm/CKsistemaPOS",
        "commit": "1095e40e",
        "id": r"(?:HU-[A-Z]{3}|RNF|RN|S)-\d\d|C-[A-Z]{2,}",
        "items": [
            (r"docs/requisitos\.md", r"^(?:#### |\| \*\*|- \*\*)([A-Z-]+-\d\d)"),
            (r"docs/arquitectura\.md", r"^- \*\*(C-[A-Z]+):"),
        ],
        "cites": [
            (r"docs/adr/.*\.md", r"^- \*\*Requisitos:\*\*.*(?:\n  .*)*"),
            # Code comments and test titles; not messages shown to the user.
            (r".*\.(ts|tsx|js|mjs|prisma)", r"//.*|/\*[\s\S]*?\*/|\b(?:describe|it|test)(?:\.skip\))?\(\s*\".*"),
            (r".*\.(sql|sh|ya?ml|example)|.*Dockerfile", r"(?:#|--).*"),
        ],
        # Left out: acceptance criteria (numbered per story)
    },
    "requiem": {
        "repo": "danieleades/requiem",
        "commit": "681a2d19",
        "id": r"(?:CORE|CLI|MCP)-(?:USR|SYS|SPC)-\d{3}",
        "items": [(REQUIEM_DOCS, r"\A---\n[\s\S]*?\n---\s+# (\S+)")],
        "cites": [(REQUIEM_DOCS, r"\A---\n[\s\S]*?\n---", r"^ +hrid: .*")],  # parents in the front matter
        # Left out: defect records (DFT; their links do count) and the example projects
    },
}

MARKDOWN = {
    "reqtraq": {
        "repo": "daedaleanai/reqtraq",
        "commit": "f2048701",
        "id": r"REQ-\w+-\w+-\d+",
        "items": [(r"certdocs/.*", r"^#+ (REQ-\w+-\w+-\d+)")],
        "cites": [(r"(?!testdata/).*\.go", r"^\s*// @llr (.*)")],
    },
    "opensvf": {
        "repo": "lipofefeyt/opensvf",
        "commit": "ac6ad20c",
        "id": r"\w[\w-]*-\d+[a-z]?",
        "items": [(r"REQUIREMENTS\.md", r"^\*\*(\w[\w-]*-\d+[a-z]?)\*\*")],
        "cites": [(r".*\.py", r"^\s*(?:Implements:|@pytest\.mark\.requirement\()((?:.*,\n)*.*)")],
    },
    "openfasttrace": {
        "repo": "itsallcode/openfasttrace",
        "commit": "ab4cd293",
        "id": r"\w+~[\w.-]+~\d+",
        "items": [(r"doc/spec/.*", r"^`(\w+~[\w.-]+~\d+)`")],
        "cites": [(r"(?!.*/resources/).*\.java", r"^\s*// \[\w+ *-> *(.*)\]")],
    },
    "azure-iot-sdk-node": {
        "repo": "Azure/azure-iot-sdk-node",
        "commit": "e940876e",
        "id": r"SRS_\w+\d",
        "items": [(r".*/devdoc/.*", r"^[ *_]*(SRS_\w+\d):? *\[")],
        "cites": [(r".*\.[jt]s", r"(?:Codes|Tests)_(SRS_\w+)")],
    },
    "floe": {
        "repo": "Obsidian-Owl/floe",
        "commit": "8c6864b6",
        "id": r"(?<!_)(?:FR|SC|NFR|REQ)-\d+[a-z]?\b",
        "items": [(r"specs/[^/]+/spec\.md|docs/requirements/.*",
                   r"^(?:- \*\*(?=(?:FR|SC|NFR)-)|#+ (?=REQ-\d+:))(\w+-\d+[a-z]?)")],
        "by_folder": r".*/spec\.md",
        "cites": [(r"(?!\.claude/|.*/fixtures/).*\.py", r"^\s*(?:Requirements?: |@pytest\.mark\.requirement\()(.*)")],
        # Left out: TQR-n requirements
    },
    "taktflow-embedded": {
        "repo": "nhuvaoanh123/taktflow-embedded",
        "commit": "f6452fe4",
        "id": r"(?:STK|SYS|HE|SG|SM|FSR|TSR|HWR|(?:SSR|HSR|SWR)-[A-Z]+)-\d{3}",
        "items": [
            (TAKTFLOW_DOCS, r"^#{3,4} ([A-Z-]+-\d+):"),
            (r"docs/safety/concept/hara\.md", r"^\| (HE-\d+) \|"),
            (r"docs/safety/concept/safety-goals\.md", r"^\| (SG-\d+) \|"),
        ],
        "cites": [
            (TAKTFLOW_DOCS, r"^- \*\*Traces (?:up|down|to)\*\*:.*"),
            (r"(firmware|test)/.*\.[ch]", r"@(?:safety_req|traces_to|verifies)\b.*(?:\n \* +[A-Z-]+-\d.*)*"),
        ],
        # Left out: everything but hazards, safety goals, safety mechanisms and requirements
    },
    "SMART-QSO": {
        "repo": "cheesejaguar/SMART-QSO",
        "commit": "05788335",
        "id": r"(?:MRD|SYS|SRS|SSR|BOOT|TC-[A-Z]{3})-[A-Z]?\d{2,3}",
        "items": [
            (r"(docs/(requirements|software)|software/flight/docs)/[A-Z]+_REQUIREMENTS\.md", r"^\| ([\w-]+) \|"),
            (r"docs/safety/SOFTWARE_SAFETY_PLAN\.md", r"^\| (SSR-\d+) \|"),
            (r"docs/software/SOFTWARE_TEST_PLAN\.md|docs/test/SYSTEM_TEST_CASES\.md", r"^(?:\||#+) (TC-[\w-]+)"),
        ],
        "cites": [
            (r"docs/requirements/SYSTEM_REQUIREMENTS\.md", r"^\| SYS-\d+ \|.*?\| (MRD-[^|]*)"),
            (r"docs/software/SOFTWARE_REQUIREMENTS\.md", r"^\| SRS-\w+ \|.* shall .*?\|(.*)"),
            (r"docs/software/SOFTWARE_TEST_PLAN\.md", r"^\| TC-[\w-]+ \|(.*)"),
            (r"docs/test/SYSTEM_TEST_CASES\.md", r"^\| \*\*Requirement\*\* \|.*"),
            (r"software/.*\.[ch]", r"@requirement .*"),
        ],
        # Left out: everything but mission, system, software, safety and bootloader requirements and test cases
    },
    "haski-requirements": {
        "repo": "HASKI-RAK/haski-requirements",
        "commit": "246f2232",
        "id": r"(?:HASKI-REQ|NEED|STK|StRS|SyRS-[A-Z]+)-\d+",
        "items": [
            (r"(srs|syrs)/.*\.md", r"\A---\n[\s\S]*?\n---", r"^id: .*"),
            (r"strs/stakeholder-requirements/.*\.md", r"^- \*\*Requirement ID:.*"),
            (r"strs/[^/]*\.md", r"^- \*\*(NEED-\d+)\*\*|^\| (STK-\d+) "),
        ],
        "cites": [
            (r"(srs|syrs)/.*\.md", r"\A---\n[\s\S]*?\n---", r"^(?!id:|title:).*"),
            (r"strs/.*/StRS-\d+\.md", r"^- \*\*(?:Stakeholder|Zugehöriges Bedürfnis \(NEED\)):.*"),
        ],
    },
    "portal-server-sandbox": {
        "repo": "jeff-github/portal-server-sandbox",
        "commit": "e0fe1a3d",
        "id": r"(?:REQ-)?(?:tv-)?[pod]\d{5}",
        "prefix": "REQ-",
        "items": [(PORTAL_DOCS, r"^#+ (REQ-[\w-]+):")],
        "cites": [
            (PORTAL_DOCS, r"^\*\*Level\*\*.*\*\*Implements\*\*:([^|\n]*)"),
            (r"(?!.*\.md$).*", r"IMPLEMENTS REQUIREMENTS:.*\n((?:.*REQ-.*\n)+)"),
        ],
    },
    "ably-specification": {
        "repo": "ably/specification",
        "commit": "7ae76627",
        "id": r"(?:CHA-)?[A-Z]+\d+(?:[a-z]+\d*)*",
        "items": [(r"specifications/.*\.md", r"^ *- `\(([\w-]+)\)`")],
        "cites": [(r"uts/(?!docs/).*\.md", r"^Spec points?:.*", r"\w+")],
    },
    "safework": {
        "repo": "ICEI-PUC-Minas-PMV-ADS/pmv-ads-2025-2-e5-proj-empext-t3-safework",
        "commit": "d68784a7",
        "id": r"(?:RF|RNF|CT)-\d+",
        "items": [
            (r"documentos/02-.*\.md", r"^\s*(?:\||<td.*?>)[ *]*(RN?F-\d+)"),
            (r"documentos/04-.*\.md", r"CT-\d+"),
        ],
        "cites": [(r"documentos/04-.*\.md", r"<td>.*", r"RN?F-\d+")],
    },
    "statistics_lib": {
        "repo": "FooBarShebang/statistics_lib",
        "commit": "c266f79a",
        "id": r"(?:REQ-[A-Z]{3}|TEST-[IADT])-\d[0-9A-Z]\d",
        "items": [(r"Documents/.*\.md", r"^\*\*(?:Requirement ID|Test Identifier):\*\*.*")],
        "cites": [
            (r"Documents/Tests/TE.*\.md", r"^\*\*Requirement ID\(s\)\*\*:.*"),
            (r"Tests/.*\.py", r".+"),  # IDs occur only in docstrings, as links
        ],
    },
    "pico-gs": {
        "repo": "londey/pico-gs",
        "commit": "6b6e5462",
        "id": rf"(?:REQ|UNIT|INT|VER)-\d{{3}}(?:\.\d+)*|FR-\d{{3}}(?:\.\d\d)?-\d+|{ITEM_FILE}",
        "items": [(PICO_DOCS, r"^#+ ([A-Z]+-[\d.-]+):")],
        "items_by_path": PICO_DOCS,  # one item (VER-017) has lost its title line
        "cites": [
            # The ID that leads a line of a link section, or a verification field.
            (PICO_DOCS, rf"^#+ (?:{PICO_LINK_SECTIONS})\n((?:(?!#).*\n?)*)",
             r"^- [*\[]*[A-Z]+-[\d.]+|^[A-Z]+-[\d.]+(?= \(|$)|^Covered by .*|\*\*VER-\d+\*\*"),
            # Code comments and docstrings; not printed messages or generated code.
            (r"(?!twin/components/registers/src/components/).*\.(sv|rs|cpp|hpp|rdl)", r"//.*|/\*[\s\S]*?\*/"),
            (r".*\.(py|sh|yaml|toml)|.*Makefile", r'#.*|"""[\s\S]*?"""'),
            (r"rtl/.*\.hex", r"(?:#|//).*"),  # the .hex files under integration/ are generated
        ],
        # Left out: design decisions (DD-n)
    },
    "gitenter": {
        "repo": "gitenter/gitenter",
        "commit": "248dcdb1",
        "id": r"(?:StRS|SyRS|SyAD|DDD|SRS-[A-Z]{2})-\d{4}",
        "items": [(r"doc/.*\.md", r"^- \[([\w-]+)\]\{")],
        "cites": [(r"doc/.*\.md", r"^- \[[\w-]+\]\{(.*?)\}")],
    },
    "rpi-home-monitor": {
        "repo": "vinu-dev/rpi-home-monitor",
        "commit": "c20cee5f",
        "id": r"(?:UN|SYS|SWR|HWR|ARCH|SWA|HWA|HAZ|RISK|RC|DFMEA|SEC|THREAT|SC|TC)-\d{3}(?:-[A-Z0-9]+)*",
        "items": [
            (RPI_DOCS, r"^\| ([A-Z0-9-]+) \|"),
            (r"docs/risk/hazard-analysis\.md", r"^\| RISK-[\d-]+ \| (HAZ-[\d-]+)"),
        ],
        "cites": [
            # Link columns: cells after the first that hold only IDs, and the hazards' risk-control column.
            (RPI_DOCS + r"|docs/operations/secrets-inventory\.md",
             r"(?<=.\| )(?:`?[A-Z]+-\d[A-Z0-9-]*`?[,;]? )+(?=\|)|(?<=.\| )RC-\d[^|\n]*"),
            (r"docs/cybersecurity/(sbom-plan|vulnerability-management)\.md", r"^- [\w ]+: ([A-Z]+-\d+)\.$"),
            (r"docs/cybersecurity/vulnerability-management\.md", r"^\| CVE-.*"),
            (r"(?!docs/).*", r"\b(?:REQ|RISK|SEC|TEST): .*"),
        ],
        # Left out: the superseded baseline and the per-feature proposals in docs/history/
    },
    "bourse-alpe": {
        "repo": "ALPE-Plaisance-du-Touch/Gestionnaire-de-Bourse-ALPE",
        "commit": "ae458711",
        "id": r"REQ-N?F-\d{3}(?:-BIS)?|US-\d{3}|T-US\d{3}-\d\d\w*(?:-?(?i:bis))?|SC-E2E-\d{3}",
        "items": [
            (r"docs/exigences\.md", r"^- (REQ-\S+) —"),
            (r"docs/user-stories\.md", r"^id: (US-\d+)|^ +- (T-US\S+) :"),
            (r"docs/tests\.md", r"^### (SC-\S+) :"),
        ],
        "cites": [
            (r"docs/exigences\.md", r"^- REQ-.*\((US-\d+)\)$"),
            (r"docs/user-stories\.md", r"^ +id: (REQ-\S+)|^ +- (US-\d+) *(?:#|$)"),
            (r"docs/api/openapi\.yaml", r"Correspond à .*"),
        ],
        # Left out: acceptance criteria (numbered per story), runbooks
    },
}

OTHER_FORMATS = {
    "process_description": {
        "repo": "eclipse-score/process_description",
        "commit": "ed196859",
        "id": r"[a-z_]+__[\w-]+",
        "skip": r"^( *)\.\. code-block::.*\n(?:\1 +.*\n| *\n)*",  # needs shown as examples
        "items": [(r".*\.rst", r"^ +:id: (.*)")],
        "links": (r".*\.rst", r"^ *\.\. \w+::.*\n(?: +\S.*\n)+", r"^ +:id: (.*)",
                  r"^ +:(?!id:|tags:)\w+:(.*(?:\n +[^:\s].*)*)"),
    },
    "reqmgmt": {
        "repo": "zephyrproject-rtos/reqmgmt",
        "commit": "8cfd2768",
        "id": r"ZEP-[A-Z]+(?:-\d+)+",
        "items": [(r".*\.sdoc", r"^UID: (.*)")],
        "links": (r".*\.sdoc", r"^\[REQUIREMENT\]\n(?:(?!\[).*\n)+", r"^UID: (.*)", r"^  VALUE: (.*)"),
    },
    "preamp-docs": {
        "repo": "DomissES/preamp-docs",
        "commit": "8dbb5af8",
        "id": r"(?:REQ|SPEC)-\d{3}",
        "items_by_path": r"(requirements|specifications)/.*\.md",
        "links": (r"(requirements|specifications)/.*\.md", WHOLE_FILE, None, DOORSTOP_LINKS),
    },
    "doorstop": {
        "repo": "doorstop-dev/doorstop",
        "commit": "5875784b",
        "id": r"(?:REQ|TUT|EXT)\d{3}",
        "under": "reqs/",
        "items_by_path": r".*\.yml",
        "links": (r".*\.yml", WHOLE_FILE, None, DOORSTOP_LINKS),
    },
    "up-spec": {
        "repo": "eclipse-uprotocol/up-spec",
        "commit": "a138264c",
        "id": r"\w+~[\w.-]+~\d+",
        "items": [(r".*\.adoc", r'oft-sid="(.*?)"')],
        "links": (r".*\.adoc", r"^\[.*oft-sid=.*", r'oft-sid="(.*?)"', r'oft-covers="(.*?)"'),
    },
}
