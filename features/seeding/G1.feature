@G1
Feature: The seed command plants the guide

  Scenario: The guide lies in an install folder of source seed
    When the host seeds its guide
    Then one guide is installed, with the source seed

  Scenario: The guide is planted verbatim
    When the host seeds its guide
    Then one guide is installed, with the source seed
    And it is the packaged guide, byte for byte
