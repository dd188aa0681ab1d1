import { useSuspenseQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { useLocation, useParams } from "react-router";
import { NotFound } from "../ui/NotFound.tsx";
import { useTitle } from "../ui/useTitle.ts";
import "./docs.css";

const pages = import.meta.glob<string>("../../docs/*.md", { import: "default" });

export default function DocsPage(): ReactNode {
  const { page } = useParams();
  const load = pages[`../../docs/${page}.md`];
  return load ? <Manual page={page} load={load} /> : <NotFound />;
}

function Manual({ page, load }: { page: string | undefined; load: () => Promise<string> }): ReactNode {
  const { data: html } = useSuspenseQuery({ queryKey: ["docs", page], queryFn: load });
  const { hash } = useLocation();
  useTitle(html.match(/<h1>(.*?)<\/h1>/)?.[1]);
  useEffect(() => void document.getElementById(hash.slice(1))?.scrollIntoView(), [hash]);
  // biome-ignore lint/security/noDangerouslySetInnerHtml: the manual is ours, and is compiled in
  return <article className="manual" dangerouslySetInnerHTML={{ __html: html }} />;
}
