version: 1
name: plant

siblings:
  pump: {path: ../pump}
  panel: {export: ../exports/panel.json}
