export const organise = {
  role: "You organise this poll",
  saveTitle: "First, save your organiser link",
  saveHelp:
    "It is your only way to close this poll and to see the invitations again, and nobody can recover it. Keep it to yourself: whoever has it can vote with any invitation.",
  organiserLink: "Organiser link",
  download: "Save as a file",
  linkFile: (title: string, link: string) =>
    `Organiser link for “${title}”. Keep it to yourself.\n\n${link}\n`,
  saved: "I have saved this link",
  continue: "Continue to the invitations",

  invitations: "Invitations",
  invitationsHelp: "Send each person their own link, and only theirs.",
  sharedLink: "Link for everyone",
  sharedHelp: "Post this in your group. Anyone who has it can vote under any name that is still free.",
  linkFor: (name: string) => `Link for ${name}`,
  copyFor: (name: string) => `Copy link for ${name}`,
  show: "Show",
  showFor: (name: string) => `Show link for ${name}`,
  showQr: "QR code",
  csv: "Download all as CSV",
  localOnly: "These links work only on this computer.",
  localOnlyGuide: "To invite others, see the hosting guide.",
  observerLink: "Link for watching",
  observerHelp: "It shows the poll and its outcome, and cannot vote.",

  manage: "Manage",
  close: "Close the poll",
  closeTitle: "Close the poll now?",
  closeHelp: (awaited: number) =>
    `${awaited === 0 ? "Nobody is still to vote." : `${awaited === 1 ? "1 person has" : `${awaited.toLocaleString("en-GB")} people have`} not voted and will no longer be able to.`} The votes cast decide the outcome. This cannot be undone.`,
  waitsForYou: (someStoodAside: boolean) =>
    `Everyone has voted${someStoodAside ? " or stood aside" : ""}. The poll now waits for you to close it.`,
  waitsForDeadline: "Nobody is still to vote, but this poll stays open until its deadline.",
  checksFirst:
    "This browser will check every ballot, and then open the totals for everyone. Keep the page open until it is done.",
  closeConfirm: "Close and open the outcome",
  closeAndAsk: "Close now and email the closers",
  belowQuorumTitle: "Too few have voted",
  belowQuorumHelp: (voted: number, needed: number) =>
    `${voted} voted and the quorum is ${needed}. If you close now, the poll ends for good with no result.`,
  belowQuorumConfirm: "Close with no result",
  noHistory:
    "This browser did not create the poll. If you have already closed it on another device and are being asked again, stop: a second opening could reveal a vote.",
  revealHelp: "It takes you, as the organiser, to open the outcome.",
  reveal: "Open the outcome",
  revealTitle: "Open the outcome?",
  revealExplained: "Everyone will see the outcome, and nothing else.",
  opening: "Opening the outcome…",
  extend: "Extend the deadline",
  newDeadline: "New deadline",
  extendConfirm: "Extend",
  restart: "Restart with corrections",
  cancel: "Cancel the poll",
  cancelTitle: "Cancel this poll?",
  cancelHelp: "It ends with no result, and no vote is opened. This cannot be undone.",
  delete: "Delete the poll",
  deleteTitle: "Delete this poll?",
  deleteHelp:
    "It disappears from the server for everyone, with its outcome. Save the record first if you want to keep it.",
};
