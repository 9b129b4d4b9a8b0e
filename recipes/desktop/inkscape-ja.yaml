application: Inkscape
tags: ["group:graphics"]
locale: ja-JP
viewport: [2560, 1440]
pairs: 0
direct: 0
pages:
  - name: inkscape-regatta-ja
    command: inkscape --with-gui --actions=select-by-id:boat1,boat2,boat3 ~/regatta.svg
    home: inkscape/regatta
    steps:
      - wait_for: role=page tab
    items:
      - id: inkscape-001-ja
        translates: inkscape-001
        instruction: 3隻のボートを、船底が同じ高さになるように揃える
        target: 下端で揃えます
      - id: inkscape-002-ja
        translates: inkscape-002
        instruction: 3隻の帆の先端を同じ高さに合わせる
        target: 上端で揃えます
      - id: inkscape-003-ja
        translates: inkscape-003
        instruction: ボートを縦一列に並べ、それぞれの中心が真上に重なるようにする
        target: 中心を垂直軸に合わせます
      - id: inkscape-004-ja
        translates: inkscape-004
        instruction: 隣り合うボートの間の隙間をすべて同じ幅にする
        target: 選択ノードを水平方向に等間隔に整列します。
      - id: inkscape-005-ja
        translates: inkscape-005
        instruction: ボートの位置をでたらめに散らす
        target: 中心を縦横にランダム化します。
      - id: inkscape-006-ja
        translates: inkscape-006
        instruction: 選択した図形どうしが重ならなくなるまで、少しだけ引き離す
        target: 各オブジェクトの境界枠同士が重ならないようにオブジェクトを最小限だけ動かします
      - id: inkscape-007-ja
        translates: inkscape-007
        instruction: ボートを鏡に映したようにして、逆向きに進ませる
        target: Flip Horizontal
      - id: inkscape-008-ja
        translates: inkscape-008
        instruction: 水面に映ったように、ボートの上下を逆さにする
        target: Flip Vertical
      - id: inkscape-009-ja
        translates: inkscape-009
        instruction: これらをレイヤー内のほかのすべてより手前に出す
        target: Raise to Top
      - id: inkscape-010-ja
        translates: inkscape-010
        instruction: 選択したものを、ほかのすべてのオブジェクトの後ろに回す
        target: Lower to Bottom
      - id: inkscape-011-ja
        translates: inkscape-011
        instruction: サイズを入力しても縦横の比率が変わらないようにする
        target: 縦横比を固定
      - id: inkscape-012-ja
        translates: inkscape-012
        instruction: ボートを大きくしても輪郭線が太くならないようにする
        target: ストローク幅を拡大縮小する
      - id: inkscape-013-ja
        translates: inkscape-013
        instruction: サイドパネルで、ボートの内側を色なしにする
        target: 塗りなし
      - id: inkscape-014-ja
        translates: inkscape-014
        instruction: 中心から外へ向かって薄れる色でボートを塗る
        target: 放射グラデーション
      - id: inkscape-015-ja
        translates: inkscape-015
        instruction: ブランドガイドにある正確なカラーコードを入力する
        target: 16 ビット RGBA カラー
      - id: inkscape-016-ja
        translates: inkscape-016
        instruction: ボートの色を、下にある色と乗算で重ねる
        target: 標準
      - id: inkscape-017-ja
        translates: inkscape-017
        instruction: 3隻のボートをひとまとめにして、一緒に動かせるようにする
        target: グループ化
      - id: inkscape-018-ja
        translates: inkscape-018
        instruction: このポスターを紙に出力する
        target: 印刷...
      - id: inkscape-019-ja
        translates: inkscape-019
        instruction: 空に五芒星を描く
        target: 星形ツール (星形や多角形を作成)
      - id: inkscape-020-ja
        translates: inkscape-020
        instruction: 2本のマストの間の距離を調べる
        target: オブジェクトを計測
      - id: inkscape-021-ja
        translates: inkscape-021
        instruction: Boats レイヤー全体を、誤って編集しないように保護する
        target: 現在のレイヤーのロックまたはロック解除
      - id: inkscape-022-ja
        translates: inkscape-022
        instruction: ドラッグしたオブジェクトが近くのガイドや角に吸い付くようにする
        target: スナップの有効/無効を切り替えます
      - id: inkscape-023-ja
        translates: inkscape-023
        instruction: 実行中のビットマップのトレースを中止する
        target: Stop
        absent: true
      - id: inkscape-024-ja
        translates: inkscape-024
        instruction: 選んだシンボルをシンボルライブラリから外す
        target: Remove from Symbols
        absent: true
  - name: inkscape-menu-ja
    command: inkscape --with-gui --actions=select-by-id:dishes ~/menu.svg
    home: inkscape/menu
    steps:
      - wait_for: role=page tab
      - press: F8
    items:
      - id: inkscape-027-ja
        translates: inkscape-027
        instruction: 料理のリストの各行を中央に寄せる
        target: 左揃え
        tags: ["ui_type:icon"]
      - id: inkscape-029-ja
        translates: inkscape-029
        instruction: 文字と文字の間をもっと広げる
        target: 間隔
        tags: ["ui_type:text"]
      - id: inkscape-030-ja
        translates: inkscape-030
        instruction: 文字の大きさをミリメートルで指定するように変える
        target: pt
        tags: ["ui_type:text"]
      - id: inkscape-031-ja
        translates: inkscape-031
        instruction: オブジェクトの一覧で、dishes を1つ上げて prices の上にする
        target: 選択オブジェクトを重ね順を上に移動
      - id: inkscape-032-ja
        translates: inkscape-032
        instruction: オブジェクトの一覧で強調されている項目を捨てる
        target: 選択オブジェクトを削除
      - id: inkscape-033-ja
        translates: inkscape-033
        instruction: テキストを下へずらす量を入力する
        target: 垂直変位 (相対) または位置 (絶対)
      - id: inkscape-034-ja
        translates: inkscape-034
        instruction: 変形パネルに入力した数値を元に戻す
        target: 現在のタブの値をデフォルトにリセット
      - id: inkscape-035-ja
        translates: inkscape-035
        instruction: Words レイヤー全体をいったん見えなくする
        target: 現在のレイヤーの表示/非表示
      - id: inkscape-036-ja
        translates: inkscape-036
        instruction: 選択したテキストを半透明にする
        target: role=spin button[name="不透明度"]
      - id: inkscape-037-ja
        translates: inkscape-037
        instruction: 作品は変えずに、キャンバスの表示だけを15度傾ける
        target: role=spin button[name="回転"]
      - id: inkscape-038-ja
        translates: inkscape-038
        instruction: カップの横に丸い皿を描く
        target: 円/弧を作成
      - id: inkscape-039-ja
        translates: inkscape-039
        instruction: 湯気として、外へ巻いていく渦を描き足す
        target: らせんツール (らせんを作成)
      - id: inkscape-040-ja
        translates: inkscape-040
        instruction: カップの黄色を拾ってテキストに使う
        target: スポイトツール (画像から色を採取)
      - id: inkscape-041-ja
        translates: inkscape-041
        instruction: カップの取っ手の内側の閉じた部分に色を流し込む
        target: バケツツール (境界の中を塗りつぶす)
      - id: inkscape-042-ja
        translates: inkscape-042
        instruction: メニューの裏面用に2枚目を追加できるツールに切り替える
        target: ドキュメントページを作成および編集
      - id: inkscape-043-ja
        translates: inkscape-043
        instruction: 変更内容をディスクに書き込む
        target: 保存
      - id: inkscape-044-ja
        translates: inkscape-044
        instruction: このテキストの元になっている SVG のソースを見る
        target: XML エディター...
      - id: inkscape-045-ja
        translates: inkscape-045
        instruction: 選択したものをページから取り除き、クリップボードに残す
        target: 切り取り
      - id: inkscape-046-ja
        translates: inkscape-046
        instruction: いま測った結果をガイド線に変換する
        target: ガイドに変換
        absent: true
      - id: inkscape-047-ja
        translates: inkscape-047
        instruction: 検索で見つかった箇所をすべて新しい語に置き換える
        target: Replace all
        absent: true
