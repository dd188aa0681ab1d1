export const email = {
  outbox: {
    title: "Outbox",
    help: "This server has no mail server, so it keeps its emails here and sends none. Only this computer can open this page.",
    empty: "No emails yet. New ones appear here by themselves.",
    to: "To",
    someOf: (shown: number, total: number) =>
      `These are the newest ${shown} of ${total.toLocaleString("en")}.`,
    folder: "Each email is also an .eml file in",
  },
  optOut: {
    title: "Stop these emails?",
    help: "This stops the emails that other people have this server send to your address, such as invitations to polls and reminders. You may miss polls that you have a vote in.",
    action: "Stop these emails",
    doneTitle: "You have opted out",
    doneHelp:
      "Other people can no longer have this server email you. Links that you already have still work, and emails that you ask for, such as a password reset, still arrive.",
    undo: "Allow these emails again",
    undoneTitle: "You will get these emails again",
    undoneHelp: "Those that were held back meanwhile are not sent now. Ask the organiser if you missed one.",
    badLink: "This link does not work",
    badLinkHelp: "Part of it may be missing. Copy the whole link from the end of the email and try again.",
  },
};
