application: LibreOffice Calc
tags: ["group:office"]
locale: ja-JP
viewport: [2560, 1440]
pairs: 0
direct: 0
pages:
  - name: calc-budget-ja
    command: soffice --norestore --nologo --nolockcheck --language=ja ~/budget.fods
    home: calc/budget
    steps:
      - {wait_for: 'role=toggle button[name="ナビゲーター"]'}
      - {press: Shift+ArrowRight}
      - {press: Shift+ArrowRight}
      - {click: 'role=toggle button[name="ナビゲーター"]'}
    items:
      - {id: calc-001-ja, translates: calc-001, instruction: この金額の小数点以下をもう1桁多く表示したい, target: 小数点以下の表示桁数を増やす}
      - {id: calc-002-ja, translates: calc-002, instruction: これはお金の額なので、ドル記号付きで表示して, target: 通貨}
      - {id: calc-003-ja, translates: calc-003, instruction: 選んだ値を百分率で表したい, target: パーセント}
      - {id: calc-004-ja, translates: calc-004, instruction: 選んだ数字の線を太くして目立たせる, target: 太字}
      - {id: calc-005-ja, translates: calc-005, instruction: この3つのセルを黄色で塗って, target: 背景色}
      - {id: calc-006-ja, translates: calc-006, instruction: 長い内容がセルの中で次の行に続くようにしたい, target: テキストを折り返す}
      - {id: calc-007-ja, translates: calc-007, instruction: 内容をセルの上端に寄せる, target: 上揃え}
      - {id: calc-008-ja, translates: calc-008, instruction: この3か月分を棒グラフで見たい, target: グラフ}
      - {id: calc-009-ja, translates: calc-009, instruction: 条件に合わない行を隠せるよう、見出しにドロップダウンの矢印を付けて, target: オートフィルター}
      - {id: calc-010-ja, translates: calc-010, instruction: 下へスクロールしても見出しが見えたままにしたい, target: 行と列の固定}
      - {id: calc-011-ja, translates: calc-011, instruction: 銀行に渡すため、Acrobat で開ける固定レイアウトのコピーを作る, target: PDFとして直接エクスポート}
      - {id: calc-012-ja, translates: calc-012, instruction: 会計士あてのメモをこのセルに残す, target: 'role=push button[name="コメント"]'}
      - {id: calc-013-ja, translates: calc-013, instruction: このセルの見た目を写し取って、ほかのセルにも塗りたい, target: 書式のコピーと貼り付け}
      - {id: calc-014-ja, translates: calc-014, instruction: 項目名に綴りの間違いがないか調べて, target: スペルチェック}
      - {id: calc-015-ja, translates: calc-015, instruction: 選んだ数字の合計を手早く出す, target: 関数を選択します}
      - {id: calc-016-ja, translates: calc-016, instruction: 各ページの上と下に印刷される文字を設定したい, target: ヘッダーおよびフッター}
      - {id: calc-017-ja, translates: calc-017, instruction: サイドパネルでクリップアート集を見る, target: 'role=toggle button[name="ギャラリー"]'}
      - {id: calc-018-ja, translates: calc-018, instruction: サイドパネルを、数式で使える計算の一覧に切り替える, target: 'role=toggle button[name="関数"]'}
      - {id: calc-019-ja, translates: calc-019, instruction: サイドパネルを使って、このデータのまとまりの最後のセルへ移動する, target: 'Moves to the cell at the end of the current data range, which you can highlight using the Data Range button.'}
      - {id: calc-020-ja, translates: calc-020, instruction: ナビゲーターはもう使わないので、その小さな×で消して, target: サイドバー デッキを閉じる}
      - {id: calc-021-ja, translates: calc-021, instruction: 小計、入力規則、行のグループ化があるメニューを開く, target: データ}
      - {id: calc-022-ja, translates: calc-022, instruction: 開いている文書を切り替えるメニューを出して, target: ウィンドウ}
      - {id: calc-023-ja, translates: calc-023, instruction: 費用をまとめた、組み替えのできるクロス集計を作りたい, target: ピボットテーブル}
      - {id: calc-024-ja, translates: calc-024, instruction: 紙を使う前に、刷り上がりの様子を確かめたい, target: 印刷プレビュー}
      - {id: calc-025-ja, translates: calc-025, instruction: このセルの計算元になっているセルから矢印を引いて, absent: true, target: 参照元トレース}
      - {id: calc-026-ja, translates: calc-026, instruction: 来月また再生できるよう、操作の記録を始める, absent: true, target: マクロの記録}
