Feature: Alarm

  @slow @REQ-12
  Scenario: It sounds
