version: 1
name: rig

types:
  design: {id: 'RIG-\d+'}

code:
  components: ["src/**"]

siblings:
  valve: {export: ../exports/valve.json, export_code: ../exports/valve-code.json, id: 'VLV-\d+'}

links:
  Satisfies: {from: [design], to: [requirement]}
