@I2
Feature: The marker has the specified form

  Scenario Outline: The hub gives <what>
    Given the host has installed "invoice-audit" with <traits>
    Then the marker of "invoice-audit" is as specified

    Examples:
      | what                      | traits                                        |
      | a skill_id and no version | the skill_id "acme/tools/ledgers"             |
      | a slug and a version      | the slug "café-&-<co>" and the version "1.10" |
      | nothing but an id         | only an id                                    |
      | a skill_md of its own     | a skill_md unlike the bundle's file           |

  Scenario: The hub gives a slug with blanks around it
    Given the host has installed "invoice-audit" with the slug " ledgers "
    Then the marker of "invoice-audit" has the origin "hub/ledgers"
